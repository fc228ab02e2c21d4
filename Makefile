# `make` builds build/shadervid and the library. The files in make/ add the other targets.
BUILD ?= build
CFLAGS ?= -O2 -g
VERSION := $(shell sed -n 's/^.define SV_VERSION "\(.*\)"/\1/p' lib/include/shadervid.h)
SONAME := libshadervid.so.$(firstword $(subst ., ,$(VERSION)))
MAKEFLAGS += --no-print-directory

# A recipe starts with $(call say,VERB) and each of its commands with $(Q). That prints one short
# line for the file made; the commands themselves with V=1; and nothing under make -s.
ifneq ($(V),1)
Q := @
say = $(if $(findstring s,$(firstword -$(MAKEFLAGS))),,@printf '  %-5s %s\n' $(1) $@)
endif

LIBRARIES := libavformat libavcodec libavfilter libswresample libavutil libpng jansson \
	libexif ogg libwebp zimg fontconfig freetype2 harfbuzz raqm
# Other people's headers are system headers, so that our warnings are about our code.
library_flags = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(1) 2>/dev/null))
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes \
	-Wmissing-prototypes -Wvla -Wformat=2 -Wwrite-strings -Wcast-qual -Wundef
LIB_FLAGS := -std=c11 -D_GNU_SOURCE -pthread -Ilib/include -Ilib $(call library_flags,$(LIBRARIES))
LIBS := $(shell pkg-config --libs $(LIBRARIES) 2>/dev/null) -lcsv -pthread -ldl -lm

include make/engine.mk

LIB_SOURCES := $(filter-out $(LEFT_OUT),$(sort $(shell find lib -name '*.c')))
CLI_SOURCES := $(wildcard cli/*.c cli/*/*.c)
PRELUDE := $(wildcard prelude/*/*.glsl)
PAGES := $(wildcard cli/*/*.html cli/*/*.css cli/*/*.js)
LIB_OBJECTS := $(LIB_SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/embedded.o
CLI_OBJECTS := $(CLI_SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/pages.o

.PHONY: all clean build-packages
.DELETE_ON_ERROR:
all: $(BUILD)/shadervid $(BUILD)/libshadervid.a $(BUILD)/libshadervid.so

build-packages:
	@tools/packages.sh check build

$(BUILD)/lib/%.o: lib/%.c | build-packages
	$(call say,CC)
	@mkdir -p $(@D)
	$(Q)$(CC) $(LIB_FLAGS) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) $(EXTRA_FLAGS) -fPIC -fvisibility=hidden -MMD -MP -c $< -o $@

$(BUILD)/cli/%.o: cli/%.c | build-packages
	$(call say,CC)
	@mkdir -p $(@D)
	$(Q)$(CC) $(LIB_FLAGS) -Icli $(CPPFLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP -c $< -o $@

# Inner loops over pixels, which GCC 12 vectorises only at -O3.
$(addprefix $(BUILD)/lib/render/,edges.o leads.o sums.o) $(BUILD)/lib/decode/to_rgba.o: EXTRA_FLAGS := -O3
$(addprefix $(BUILD)/lib/encode/,from_rgba.o palette.o pixels.o yuv420.o): EXTRA_FLAGS := -O3

$(BUILD)/embedded.o: $(PRELUDE)
$(BUILD)/pages.o: $(PAGES)
$(BUILD)/embedded.o $(BUILD)/pages.o: tools/embed.sh | build-packages
	$(call say,EMBED)
	@mkdir -p $(@D)
	$(Q)tools/embed.sh $(filter-out tools/%,$^) > $(@:.o=.c)
	$(Q)$(CC) $(LIB_FLAGS) $(CFLAGS) -fPIC -fvisibility=hidden -c $(@:.o=.c) -o $@

# One object with only the public names global, so that ours never clash with a program's own.
$(BUILD)/libshadervid.a: $(LIB_OBJECTS)
	$(call say,AR)
	$(Q)$(LD) -r $^ -o $(BUILD)/libshadervid.o
	$(Q)objcopy --localize-hidden --wildcard --keep-global-symbol='sv_*' $(BUILD)/libshadervid.o
	$(Q)$(AR) rcs $@ $(BUILD)/libshadervid.o

$(BUILD)/libshadervid.so: $(LIB_OBJECTS)
	$(call say,LINK)
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME),--version-script=packaging/exports.map $^ $(LIBS) -o $@.$(VERSION)
	$(Q)ln -sf libshadervid.so.$(VERSION) $(BUILD)/$(SONAME)
	$(Q)ln -sf $(SONAME) $@

# The library hides its helpers, so the command links a copy of lib/base, and of no other folder.
$(BUILD)/shadervid: $(CLI_OBJECTS) $(filter $(BUILD)/lib/base/%,$(LIB_OBJECTS)) $(BUILD)/libshadervid.a
	$(call say,LINK)
	$(Q)$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

clean:
	rm -rf $(BUILD)

include $(filter-out make/engine.mk,$(wildcard make/*.mk))
-include $(LIB_OBJECTS:.o=.d) $(CLI_OBJECTS:.o=.d)
