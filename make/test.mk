# The tests: cmocka for units, bats for the command.
UNIT_SOURCES ?= $(wildcard tests/unit/*.c)
UNIT_TESTS := $(UNIT_SOURCES:%.c=$(BUILD)/%)
CPUS := $(shell nproc)
BATS_FILES ?= tests/cli
# Programs that the bats tests need. Other files in make/ add to it.
TEST_PROGRAMS += $(UNIT_TESTS)

.PHONY: demo test test-programs run-tests test-stubs test-encoders

demo:
	@tools/packages.sh install build
	@echo "Building $(BUILD)/shadervid"
	@$(MAKE) -s -j$(CPUS) all
	$(BUILD)/shadervid samples/rick.frag --size 720p --fps 30 -o rick.mp4

test:
	@tools/packages.sh install build test
	@$(MAKE) -j$(CPUS) test-programs
	@$(MAKE) run-tests

.SECONDEXPANSION:
test-programs: all $$(TEST_PROGRAMS)

run-tests:
	@UNIT_SOURCES='$(UNIT_SOURCES)' tests/run.sh $(BUILD) $(BATS_FILES)

# Finds tests that cannot fail.
test-stubs:
	@tools/packages.sh install build test
	@$(MAKE) -j$(CPUS) test-programs
	@tests/stubs.sh $(BUILD) $(wildcard tests/cli/*.bats)

# Every encoder that FFmpeg offers, in every container.
test-encoders:
	@tools/packages.sh install build test
	@$(MAKE) -j$(CPUS) all
	tests/encoders/walk.py $(BUILD)/libshadervid.so

# The library with its private names in reach.
$(BUILD)/internal.a: $(LIB_OBJECTS)
	$(call say,AR)
	$(Q)rm -f $@
	$(Q)$(AR) rcs $@ $^

$(BUILD)/tests/%: tests/%.c $(wildcard tests/unit/*.h) $(BUILD)/internal.a
	$(call say,CC)
	@mkdir -p $(@D)
	$(Q)$(CC) $(LIB_FLAGS) -Wall $(CFLAGS) $(LDFLAGS) $(TEST_LINK_FLAGS) $< $(BUILD)/internal.a $(LIBS) -lcmocka -o $@

# The linker sends the library's calls of these functions to the test.
comma := ,
FAILING := $(shell sed -n 's/^FAILS.\([a-z_0-9]*\),.*/\1/p' tests/unit/faults.c)
$(BUILD)/tests/unit/faults: TEST_LINK_FLAGS := $(FAILING:%=-Wl$(comma)--wrap=%)

$(BUILD)/tests/unit/engine_random: TEST_LINK_FLAGS := -Wl,--wrap=aligned_alloc,--wrap=calloc,--wrap=free
$(BUILD)/tests/unit/encoder_choice: TEST_LINK_FLAGS := -Wl,--wrap=avcodec_find_encoder_by_name,--wrap=avcodec_open2

TEST_PROGRAMS += $(patsubst %.c,$(BUILD)/%.so,$(wildcard tests/preload/*.c))
$(BUILD)/tests/preload/%.so: tests/preload/%.c
	$(call say,CC)
	@mkdir -p $(@D)
	$(Q)$(CC) -Wall -shared -fPIC $< -o $@

TEST_PROGRAMS += $(BUILD)/locales/de_DE.UTF-8
$(BUILD)/locales/de_DE.UTF-8:
	$(call say,MAKE)
	@mkdir -p $(@D)
	$(Q)localedef -i de_DE -f UTF-8 $@

$(BUILD)/tests/unit/yuv420: LIBS += $(shell pkg-config --libs libswscale)
