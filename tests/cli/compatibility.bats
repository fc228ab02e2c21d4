#!/usr/bin/env bats
# What real shaders turned out to need. Each is white if it behaves as in a browser.
load helpers

# holds GLOBALS BODY CONDITION [OPTIONS]. `one` is 1, but the compiler cannot know it.
holds() {
    printf 'uniform float one;\n%s\nvoid mainImage(out vec4 c, vec2 p) {\n%s\nc = vec4(%s);\n}\n' "$1" "$2" "$3" > a.frag
    equal "$(raw a.frag -s 4x2 -u one=1 "${@:4}" | in_rows 1 | sort -u)" 255
}

@test "a space before the bracket makes a macro without parameters" {
    holds $'#define TEN (10.)\n#define SAME (one)\n#define TWO/**/(2.)\n#define HALF\\\n(x) (x / 2.)' '' \
        'TEN * SAME == 10. && HALF(TWO) == 1.'
}

@test "a macro's last parameter may have a comma after it" {
    holds '#define LESS(a, b,) (a - b)' '' 'LESS(3., one) == 2.'
    for wrong in '(,)' '(a,,)' '(a,'; do
        echo "#define WRONG$wrong" | cat - a.frag > b.frag
        refuses 3 "write a macro's parameters as" check b.frag
    done
}

@test "a shader may end with a backslash" {
    printf %s "void mainImage(out vec4 c, vec2 p) { c = vec4(.2); }\\" > a.frag
    equal "$(raw a.frag -s 1)" "51 51 51 255"
}

@test "mainSound may have an overload ahead of it" {
    shader a.frag 'c = vec4(1);'
    echo 'vec2 mainSound(int n) { return vec2(.25); }
          vec2 mainSound(int n, float t) { return mainSound(max(n, 0)) * 2.; }' >> a.frag
    shadervid -q a.frag -d 0.1 -o a.wav
    near "$(ffmpeg -v error -i a.wav -f s16le - | od -An -v -td2 -w2 | sort -u | xargs)" 16384 1
}

@test "a constant may be the length of an array that is not one" {
    holds 'float path[] = float[](1., 2., 3.); const int STEPS = path.length();' '' \
        'path[STEPS - 1] == 3. && sin(one * float(STEPS)) > 0.'
}

@test "an int converts to a uint, and to the type that a function returns" {
    holds 'float half_of(uint n) { if (n > 9) return 0; return float(n) / 2.; }' 'uint n = 5;' \
        'half_of(n) == 2.5 && half_of(n * 2) == 0.'
}

@test "a transition may have a helper called mainImage" {
    echo 'vec4 mainImage(vec2 at) { return vec4(progress); } vec4 transition(vec2 at) { return mainImage(at); }' > a.glsl
    run -0 shadervid check a.glsl
    says '(transition)'
}

@test "a remainder has the sign of the divisor" {
    holds 'const int K = 7 % 3; float sized[K + 1];' 'int i = int(one), n = -7 * i; ivec2 v = ivec2(n, 7); v.xy %= 5;' \
        'n % 3 == 2 && n % 4 == 1 && n % 7 == 0 && -n % (-3 * i) == -2 && -n % 3 == 1 && v == ivec2(3, 2) && n % ivec2(3, -3) == ivec2(2, -1)'
}

@test "a remainder by 0 is 0" {
    holds '' 'int i = int(one);' '7 % (i - 1) == 0 && ivec2(7) % ivec2(i - 1, 4) == ivec2(0, 3)'
}

@test "anything to the power 0 is 1" {
    holds '' 'float z = one - 1.;' \
        'pow(z, z) == 1. && pow(z, 0.) == 1. && pow(z / z, z) == 1. && pow(vec2(z), vec2(z, 2)) == vec2(1, 0)'
}

@test "a negative float becomes the uint 0" {
    holds '' '' 'uint(-5.5 * one) == 0u && uvec3(vec2(-one, 2.5 * one), -int(one)) == uvec3(0, 2, 0xffffffffu)'
}
