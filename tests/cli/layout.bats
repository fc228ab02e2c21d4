#!/usr/bin/env bats
# The source keeps to docs/architecture.md.
load helpers

# The library's folders, in the order of the document's table.
folders() {
    sed -n 's/^| .lib\/\([a-z]*\)\/. .*/\1/p' "$ROOT/docs/architecture.md"
}

# mentions PATTERN: the library's folders whose files match.
mentions() {
    grep -rlE "$1" "$ROOT/lib" | xargs -rn1 dirname | xargs -rn1 basename | sort -u | xargs
}

@test "the document lists every folder" {
    equal "$(folders | sort)" "$(ls "$ROOT/lib")"
}

@test "a folder includes only those above it" {
    allowed=
    for folder in $(folders); do
        allowed+="$folder|"
        equal "$(grep -rnE '^#include "[a-z]+/' "$ROOT/lib/$folder" | grep -vE "\"(${allowed%|})/")" ""
    done
}

@test "GL, codecs and dialects stay in their own folders" {
    equal "$(mentions '<(E?GL)/|"device/gl/(surface|program|functions)\.h"')" "gl render"
    equal "$(mentions '<lib(avcodec|avformat|avfilter|swscale|swresample)/')" "decode output"
    equal "$(grep -rliE 'shadertoy|glslviewer|twigl|\bisf\b|sandbox|DIALECT_|"dialect/' "$ROOT"/lib/{device,render} "$ROOT/prelude/render")" ""
}

@test "the library never prints or exits" {
    equal "$(nm -u "$BUILD/libshadervid.a" | grep -owE 'exit|_exit|abort|printf|puts|perror|stderr')" ""
}
