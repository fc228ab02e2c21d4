# Installing, from the tree or as a Debian package. See docs/install.md.
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man

MAN_PAGES := $(wildcard man/*.[137])
man_path = $(MANDIR)/man$(subst .,,$(suffix $(1)))/$(notdir $(1))
COMPLETION_bash = $(DATADIR)/bash-completion/completions/shadervid
COMPLETION_zsh ?= $(DATADIR)/zsh/site-functions/_shadervid
COMPLETION_fish = $(DATADIR)/fish/vendor_completions.d/shadervid.fish
SHELLS := bash zsh fish
# The loader finds a new library in a system folder only through its cache.
REFRESH_LOADER = if [ -z "$(DESTDIR)" ] && [ "$$(id -u)" = 0 ]; then ldconfig || true; fi

.PHONY: install uninstall deb test-install test-clean-root

install: all $(SHELLS:%=$(BUILD)/completions/%)
	install -D -m 755 $(BUILD)/shadervid "$(DESTDIR)$(BINDIR)/shadervid"
	install -D -m 644 lib/include/shadervid.h "$(DESTDIR)$(INCLUDEDIR)/shadervid.h"
	install -D -m 644 -t "$(DESTDIR)$(LIBDIR)" $(BUILD)/libshadervid.a $(BUILD)/libshadervid.so.$(VERSION)
	ln -sf libshadervid.so.$(VERSION) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libshadervid.so"
	sed -e 's|@PREFIX@|$(PREFIX)|' -e 's|@LIBDIR@|$(LIBDIR)|' -e 's|@INCLUDEDIR@|$(INCLUDEDIR)|' \
		-e 's|@VERSION@|$(VERSION)|' -e 's|@LIBS@|$(strip $(LIBS))|' packaging/shadervid.pc.in | \
		install -D -m 644 /dev/stdin "$(DESTDIR)$(LIBDIR)/pkgconfig/shadervid.pc"
	$(foreach page,$(MAN_PAGES),install -D -m 644 $(page) "$(DESTDIR)$(call man_path,$(page))" &&) true
	$(foreach name,$(SHELLS),install -D -m 644 $(BUILD)/completions/$(name) "$(DESTDIR)$(COMPLETION_$(name))" &&) true
	find samples -type f -executable -exec install -D -m 755 {} "$(DESTDIR)$(DATADIR)/shadervid/{}" \; \
		-o -type f -exec install -D -m 644 {} "$(DESTDIR)$(DATADIR)/shadervid/{}" \;
	install -D -m 644 -t "$(DESTDIR)$(DATADIR)/doc/shadervid" LICENSE $(wildcard docs/*.md)
	@$(REFRESH_LOADER)

uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/shadervid" "$(DESTDIR)$(INCLUDEDIR)/shadervid.h" \
		$(foreach name,libshadervid.a libshadervid.so $(SONAME) libshadervid.so.$(VERSION) pkgconfig/shadervid.pc,"$(DESTDIR)$(LIBDIR)/$(name)") \
		$(foreach page,$(MAN_PAGES),"$(DESTDIR)$(call man_path,$(page))") \
		$(foreach name,$(SHELLS),"$(DESTDIR)$(COMPLETION_$(name))")
	rm -rf "$(DESTDIR)$(DATADIR)/shadervid" "$(DESTDIR)$(DATADIR)/doc/shadervid"
	@$(REFRESH_LOADER)

$(BUILD)/completions/%: $(BUILD)/shadervid
	$(call say,MAKE)
	@mkdir -p $(@D)
	$(Q)$< completions $* > $@

deb:
	@tools/packages.sh install build deb
	@$(MAKE) -j$(CPUS) all
	rm -rf $(BUILD)/deb
	@$(MAKE) -s install DESTDIR=$(BUILD)/deb/root PREFIX=/usr \
		LIBDIR=/usr/lib/$$(dpkg-architecture -q DEB_HOST_MULTIARCH) \
		COMPLETION_zsh=/usr/share/zsh/vendor-completions/_shadervid
	packaging/deb/build.sh $(BUILD)/deb $(VERSION) $(BUILD)

# Slow, because it builds a fresh clone, so it is no part of `make test`.
test-install: deb
	@tools/packages.sh install test install
	BUILD=$(abspath $(BUILD)) bats --print-output-on-failure tests/install

# Needs root, and fetches a whole Debian system.
test-clean-root: deb
	@tools/packages.sh install clean-root
	tests/install/clean-root.sh $(BUILD)

TEST_PROGRAMS += $(BUILD)/samples/library/example
$(BUILD)/samples/library/example: samples/library/example.c $(BUILD)/libshadervid.a
	$(call say,CC)
	@mkdir -p $(@D)
	$(Q)$(CC) -std=c11 -Ilib/include $(WARNINGS) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@
