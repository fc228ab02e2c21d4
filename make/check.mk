# Linters, and the tests under sanitizers.
C_FILES := $(shell find lib cli tests samples bench -name '*.[ch]')
SHELL_FILES := .ci/run $(shell find tools tests samples packaging -name '*.sh' -o -name '*.bats' -o -name '*.bash')
PYTHON_FILES := $(shell find tools tests -name '*.py')
PYTHON_PACKAGE := $(wildcard bindings/python/*.py bindings/python/*/*.py)
TIDY_STAMPS := $(patsubst %,$(BUILD)/tidy/%.ok,$(filter %.c,$(C_FILES)))

.PHONY: lint format tidy test-asan test-tsan test-sanitizers compile_commands.json

# For editors. It is taken from a dry run, so that it has each file's real flags.
compile_commands.json:
	$(call say,MAKE)
	$(Q)tools/compile-commands.sh $(MAKE_COMMAND) BUILD=$(BUILD) test-programs > $@

lint:
	@tools/packages.sh install build test lint browser
	$(Q)clang-format --dry-run --Werror $(C_FILES)
	$(Q)shellcheck -x -P SCRIPTDIR $(SHELL_FILES)
	mandoc -T lint -W warning man/*
	$(Q)flake8 --max-line-length 100 $(PYTHON_FILES) $(PYTHON_PACKAGE)
	mypy --strict --cache-dir $(BUILD)/mypy bindings/python/shadervid bindings/python/tests
	for folder in $(sort $(dir $(filter tools/% tests/browser/% tests/encoders/%,$(PYTHON_FILES)))); do \
		mypy --strict --cache-dir $(BUILD)/mypy $$folder || exit; done
	@$(MAKE) -j$(CPUS) BUILD=$(BUILD)/strict CFLAGS='-O2 -Werror' all
	@$(MAKE) -j$(CPUS) -k tidy

tidy: $(TIDY_STAMPS)

$(BUILD)/tidy/%.ok: % .clang-tidy $(filter %.h,$(C_FILES))
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(LIB_FLAGS) -Icli > $@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

format:
	$(Q)clang-format -i $(C_FILES)

# A report ends the process with a code of its own, which no test expects.
SANITIZER_OPTIONS = exitcode=99:suppressions=$(CURDIR)/tests/suppressions/$(1).txt:print_suppressions=0

test-asan:
	SANITIZED=1 ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 \
	LSAN_OPTIONS=$(call SANITIZER_OPTIONS,leaks) $(MAKE) test BUILD=$(BUILD)/asan \
		CFLAGS='-O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all'

test-tsan:
	SANITIZED=1 TSAN_OPTIONS=halt_on_error=1:atexit_sleep_ms=0:$(call SANITIZER_OPTIONS,threads) \
	$(MAKE) test BUILD=$(BUILD)/tsan CFLAGS='-O1 -g -fsanitize=thread'

# Those two together are too long for CI. This keeps the tests that give each sanitizer most to find:
# strangers' input for the first, and work on several threads for the second.
UNTRUSTED := compatibility controls debug dialects directing engine engine_cache engine_textures \
	files frontend golden limits media parts piped profile textures trace views
THREADED := engine max_size piped repeats sampling supervisor
THREADED_UNITS := directing engine_stopping library_live library_threads media_video

test-sanitizers:
	$(MAKE) test-asan BATS_FILES='$(UNTRUSTED:%=tests/cli/%.bats)'
	$(MAKE) test-tsan BATS_FILES='$(THREADED:%=tests/cli/%.bats)' \
		UNIT_SOURCES='$(THREADED_UNITS:%=tests/unit/%.c)'
