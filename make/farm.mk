# The scripts in samples/farm, run on this one machine under a real Slurm and GNU parallel.
.PHONY: test-farm

test-farm:
	@tools/packages.sh install build test farm
	@$(MAKE) -j$(CPUS) all
	BUILD=$(abspath $(BUILD)) bats --tap --print-output-on-failure tests/farm
