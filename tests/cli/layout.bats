#!/usr/bin/env bats
# The source keeps to docs/architecture.md.
load helpers

layout() {
    python3 "$BATS_TEST_DIRNAME/layout.py" "$BUILD" "$1"
}

# mentions PATTERN: the library's folders whose files match.
mentions() {
    grep -rlE "$1" "$ROOT/lib" | sed "s|^$ROOT/lib/||; s|/[^/]*\$||" | sort -u | xargs
}

@test "the document lists every folder, sub-folders too" {
    layout listed
}

@test "a folder uses only those above it, and the command nothing private" {
    layout order
}

@test "no files use each other in a circle" {
    layout circles
}

@test "GL stays in its device, and the renderer knows no GL name" {
    equal "$(mentions '<(E?GL|GLES[23]?)/')" device/gl
    run -1 grep -rnP --exclude-dir={device,inspect} '#include "device/(?!choice/)\w+/' "$ROOT/lib"
    run -1 grep -rnP '#include "device/(?!native/)\w+/' "$ROOT/lib/inspect"
    run -1 grep -rnE '\b(e?gl[A-Z]|E?GL(_[A-Z]|[a-z]))' "$ROOT/lib/render"
}

@test "codecs and dialects stay in their own folders" {
    equal "$(mentions '<lib(avcodec|avformat|avfilter|swscale|swresample)/')" "decode encode parts"
    run -1 grep -rniE 'shadertoy|glslviewer|twigl|\bisf\b|sandbox|DIALECT_|"dialect/' \
        "$ROOT"/lib/{device,render} "$ROOT/prelude/render"
}

@test "the library never prints or exits" {
    nm -u "$BUILD/libshadervid.a" > needed
    grep -qw calloc needed
    run -1 grep -wE 'exit|_exit|abort|printf|puts|perror|stderr' needed
}
