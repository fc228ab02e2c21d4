# Checks of the native engine that `make test` has no time or no tools for.
SEEDS ?= 1-100
NEON_SEEDS ?= 6
NEON := $(BUILD)/neon

.PHONY: test-random test-no-llvm test-neon

# Each seed takes a few seconds.
test-random: $(BUILD)/tests/unit/engine_random
	SEEDS=$(SEEDS) $<

# The devices and the engine, in a build without LLVM. `make test LLVM_CONFIG=` runs everything.
test-no-llvm:
	$(MAKE) test LLVM_CONFIG= BUILD=$(BUILD)/no-llvm UNIT_SOURCES='$(wildcard tests/unit/engine_*.c)' \
		BATS_FILES='$(wildcard tests/cli/devices.bats tests/cli/engine*.bats)'

$(BUILD)/tests/neon/record: TEST_LINK_FLAGS := -Wl,--wrap=interpret
$(BUILD)/tests/neon/record: tests/neon/recording.h

# Kernels are compiled for NEON here, and run under qemu on what the interpreter was given.
test-neon:
	@tools/packages.sh install build test neon
	@$(MAKE) -j$(CPUS) $(BUILD)/tests/neon/record
	rm -rf $(NEON) && mkdir -p $(NEON)
	aarch64-linux-gnu-gcc -std=c11 -O2 -ffp-contract=off -Ilib -Ilib/include tests/neon/replay.c \
		lib/device/native/ir/ops.c -lm -o $(NEON)/replay
	cd $(NEON) && SHADERVID_CACHE= ../tests/neon/record $(NEON_SEEDS)
	@cd $(NEON) && wrong=0 && for each in *.o; do \
		aarch64-linux-gnu-ld -shared --no-undefined $$each -o $${each%.o}.so && \
		qemu-aarch64 -L /usr/aarch64-linux-gnu ./replay ./$${each%.o}.so $${each%.o}.case || \
		wrong=$$((wrong + 1)); done; echo "$$wrong of $$(ls *.o | wc -l) kernels differ"; [ $$wrong = 0 ]
