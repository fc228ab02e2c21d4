#!/usr/bin/env bats
# What real shaders turned out to need. Each is white if it behaves as in a browser.
load helpers

# holds GLOBALS BODY CONDITION [OPTIONS]. `one` is 1, but the compiler cannot know it.
holds() {
    printf 'uniform float one;\n%s\nvoid mainImage(out vec4 c, vec2 p) {\n%s\nc = vec4(%s);\n}\n' "$1" "$2" "$3" > a.frag
    equal "$(raw a.frag -s 4x2 -u one=1 "${@:4}" | xargs -n1 | sort -u)" 255
}

@test "a space before the bracket makes a macro without parameters" {
    holds $'#define TEN (10.)\n#define SAME (one)\n#define TWO/**/(2.)\n#define HALF\\\n(x) (x / 2.)' '' \
        'TEN * SAME == 10. && HALF(TWO) == 1.'
}
