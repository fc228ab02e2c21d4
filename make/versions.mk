# `make test-newest` builds and tests against conda-forge's newest FFmpeg, Mesa, LLVM and glslang.
# micromamba fetches them into NEWEST_PREFIX, unless that already holds an environment.
NEWEST_PREFIX ?= $(BUILD)/conda
NEWEST := $(abspath $(NEWEST_PREFIX))

.PHONY: test-newest

$(NEWEST)/conda-meta:
	@command -v micromamba > /dev/null || { echo "Install micromamba first." >&2; exit 1; }
	micromamba create -y -q -p $(NEWEST) --override-channels -c conda-forge \
		ffmpeg mesalib libegl libgl libopengl libpng zlib libexif libogg libwebp zimg \
		fontconfig freetype harfbuzz libraqm expat glib llvmdev glslang

# An RPATH, unlike LD_LIBRARY_PATH, reaches dlopen() in our programs and leaves the tests' own
# tools alone, so Debian's ffmpeg stays the independent decoder. Two versions of Mesa resize one
# cache index under each other, which ends in SIGBUS, so this one goes without a cache.
# conda-forge's iconv.h hides the C library's, and needs its own library.
test-newest: | $(NEWEST)/conda-meta
	PKG_CONFIG_PATH=$(NEWEST)/lib/pkgconfig MESA_SHADER_CACHE_DISABLE=true \
	__EGL_VENDOR_LIBRARY_FILENAMES=$(NEWEST)/share/glvnd/egl_vendor.d/50_mesa.json \
	$(MAKE) test BUILD=$(BUILD)/newest LLVM_CONFIG=$(NEWEST)/bin/llvm-config \
		GLSLANG_LIBS='-L$(NEWEST)/lib -lglslang-default-resource-limits -lglslang' \
		LDFLAGS='-Wl,--disable-new-dtags,--no-as-needed,-rpath,$(NEWEST)/lib $(NEWEST)/lib/libiconv.so'
