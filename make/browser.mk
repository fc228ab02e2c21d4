# The HTML reports, opened from disk in headless Chromium.
.PHONY: test-browser

# Debian's own Python is the one that has its packages.
test-browser:
	@tools/packages.sh install build browser
	@$(MAKE) -j$(CPUS) all
	BUILD=$(abspath $(BUILD)) /usr/bin/python3 -B -m unittest discover -v -s tests/browser
