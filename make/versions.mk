# `make test-newest` builds and tests against conda-forge's newest FFmpeg, Mesa, LLVM and glslang.
# micromamba fetches them into NEWEST_PREFIX, unless that already holds an environment.
NEWEST_PREFIX ?= $(BUILD)/conda
NEWEST := $(abspath $(NEWEST_PREFIX))
# Mesa has an environment of its own, since in a shared one it and LLVM hold each other back.
NEWEST_MESA := $(NEWEST)-mesa
CREATE := micromamba create -y -q --override-channels -c conda-forge -p

.PHONY: test-newest test-newest-llvm test-newest-mesa

$(NEWEST)/conda-meta:
	@command -v micromamba > /dev/null || { echo "Install micromamba first." >&2; exit 1; }
	$(CREATE) $(NEWEST) ffmpeg libegl libgl libopengl libpng zlib libexif libogg libwebp zimg \
		fontconfig freetype harfbuzz libraqm expat glib llvmdev glslang python numpy
	$(CREATE) $(NEWEST_MESA) mesa-llvmpipe

# An RPATH, unlike LD_LIBRARY_PATH, reaches dlopen() in our programs and leaves the tests' own
# tools alone, so Debian's ffmpeg stays the independent decoder. Two versions of Mesa resize one
# cache index under each other, which ends in SIGBUS, so this one goes without a cache.
# conda-forge's iconv.h hides the C library's, and needs its own library. Debian's Python would
# bring an OpenSSL that is too old for this FFmpeg.
NEWEST_TEST = PKG_CONFIG_PATH=$(NEWEST)/lib/pkgconfig MESA_SHADER_CACHE_DISABLE=true \
	PYTHON=$(NEWEST)/bin/python $(MAKE) test \
	GLSLANG_LIBS='-L$(NEWEST)/lib -lglslang-default-resource-limits -lglslang'
newest_flags = -Wl,--disable-new-dtags,--no-as-needed,-rpath,$(1) $(NEWEST)/lib/libiconv.so
MESA_VENDOR := share/glvnd/egl_vendor.d/50_mesa.json

# Two of conda-forge's LLVMs cannot share a process, and its newest Mesa may have another.
test-newest: test-newest-llvm test-newest-mesa

test-newest-llvm: | $(NEWEST)/conda-meta
	+__EGL_VENDOR_LIBRARY_FILENAMES=/usr/$(MESA_VENDOR) $(NEWEST_TEST) BUILD=$(BUILD)/newest \
		LLVM_CONFIG=$(NEWEST)/bin/llvm-config LDFLAGS='$(call newest_flags,$(NEWEST)/lib)'

test-newest-mesa: | $(NEWEST)/conda-meta
	+__EGL_VENDOR_LIBRARY_FILENAMES=$(NEWEST_MESA)/$(MESA_VENDOR) $(NEWEST_TEST) BUILD=$(BUILD)/newest-mesa \
		LLVM_CONFIG= LDFLAGS='$(call newest_flags,$(NEWEST)/lib:$(NEWEST_MESA)/lib)'
