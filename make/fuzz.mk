# `make fuzz` runs each libFuzzer target for FUZZ_SECONDS under ASan and UBSan. An input that
# breaks one is left in $(BUILD)/fuzz/runs/TARGET/findings.
FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?= $(basename $(notdir $(wildcard tests/fuzz/targets/*.c)))
FUZZ_FLAGS := -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all \
	-DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
FUZZ_MAKE = $(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(FUZZ_FLAGS)'

.PHONY: fuzz fuzz-programs

fuzz-programs:
	@tools/packages.sh install build fuzz
	@$(FUZZ_MAKE) -j$(CPUS) $(FUZZ_TARGETS:%=$(BUILD)/fuzz/fuzz-%)

fuzz: fuzz-programs
	@printf '%s\n' $(FUZZ_TARGETS) | xargs -n 1 -P $(CPUS) tests/fuzz/run.sh $(BUILD)/fuzz $(FUZZ_SECONDS)

$(BUILD)/fuzz-%: tests/fuzz/targets/%.c tests/fuzz/fuzz.c $(wildcard tests/fuzz/*.h) $(BUILD)/internal.a
	$(call say,CC)
	$(Q)$(CC) $(LIB_FLAGS) $(WARNINGS) $(CFLAGS) -fsanitize=fuzzer $(filter-out %.h,$^) $(LIBS) -o $@
