# The Python package in bindings/python. tests/cli/python.bats runs its tests.
# Debian 12 has no ruff, so unless one is on the PATH, micromamba fetches conda-forge's.
RUFF ?= $(or $(shell command -v ruff),$(BUILD)/ruff/bin/ruff)

.PHONY: ruff

$(BUILD)/ruff/bin/ruff:
	@command -v micromamba > /dev/null || { echo "Install ruff or micromamba first." >&2; exit 1; }
	micromamba create -y -q -p $(abspath $(BUILD))/ruff --override-channels -c conda-forge ruff

ruff: | $(RUFF)
	$(RUFF) check --no-cache bindings/python
