#!/usr/bin/env bats
# Includes, macros, pragmas, errors, and files as people save them.
load helpers

ORANGE="255 102 0 255"

orange() {
    printf '// A comment.\n#define GREEN \\\n    .4\nvoid mainImage(out vec4 c, vec2 p) {\n    c = vec4(1, GREEN, 0, 1);\n}\n'
}

# The engine is named, since auto would leave to Mesa what the engine refuses.
orange_on_both() {
    equal "$(raw a.frag -s 1 --device reference "$@") $(raw a.frag -s 1 --device cpu "$@")" "$ORANGE $ORANGE"
}

@test "includes are found beside the file, then along -I, and -D defines" {
    mkdir -p art/parts library
    echo '#include "green.glsl"' > art/parts/all.glsl
    echo 'const float green = .4;' > art/parts/green.glsl
    printf '#pragma once\nconst float red = RED;\n' > library/red.glsl
    printf '#include "parts/all.glsl"\n#include <red.glsl>\n#include "red.glsl"\n' > art/a.frag
    echo 'vec3 color_for_pixel(vec2 p, float t) { return vec3(red, green, 0); }' >> art/a.frag
    equal "$(raw art/a.frag -s 1 -I library -DRED=1.)" "$ORANGE"
    refuses 4 "art/a.frag:2:2: error: cannot find the include red.glsl" check art/a.frag
}

@test "an include may be written with backslashes, in another case, or after file://" {
    mkdir lib
    orange > lib/orange.glsl
    printf '%s\n' '#include "Lib\Orange.GLSL"' > A.FRAG
    equal "$(raw A.FRAG -s 1)" "$ORANGE"
    echo '#include "file://lib/orange.glsl"' > a.frag
    equal "$(raw a.frag -s 1)" "$ORANGE"
}

@test "the preprocessor agrees with glslangValidator" {
    cat > body <<'END'
#define TWICE(f, x) f(f(x))
#define INC(x) (x + 1)
#define JOIN(a, b) a ## b
#define SELF SELF
#define LATE INC
#define EMPTY()
#define N 3
#if N * 2 == 6 && !defined(NOPE) && (1 << N) - 9 < 0 || 0
int a = TWICE(INC, N);
#elif 1
int a = -1;
#else
#error unreachable
#endif
#undef N
#ifndef N
int JOIN(b, 2) = LATE(INC((1, 2))) EMPTY();
#endif
int SELF = INC(
    __VERSION__);
END
    { echo '#version 330'; cat body; echo 'void main() {}'; } > a.frag
    { glslangValidator -E a.frag; } > b.frag
    grep -q 'int b2' b.frag
    equal "$(shadervid --dump-glsl a.frag)" "$(shadervid --dump-glsl b.frag | sed 's/-- b:/-- a:/')"
}

@test "pragmas set options, and the command line overrides them" {
    { echo '#pragma shadervid --size 6x4 -r 10 -d "0.3" // three frames'; echo '/* #pragma shadervid --size 9 */'; orange; } > a.frag
    equal "$(shadervid info --json a.frag | jq -c '[.width, .height, .frames]')" "[6,4,3]"
    equal "$(shadervid info --json a.frag -s 2 -r 20 | jq -c '[.width, .height, .frames]')" "[2,2,6]"
}

@test "a pragma takes every form of a flag" {
    for flags in "-s3x1" "-s 3x1" "--size=3x1" "--size 3x1 --"; do
        { echo "#pragma shadervid $flags"; orange; } > a.frag
        equal "$(raw a.frag)" "$ORANGE $ORANGE $ORANGE"
    done
    { echo '#pragma shadervid -size 3x1'; orange; } > a.frag
    refuses 3 "'-size' is not an option" a.frag
}

@test "a pragma cannot name an output, and a wrong one is placed" {
    { echo '#pragma shadervid -o elsewhere.mp4'; orange; } > a.frag
    refuses 3 "a.frag:1:9: error: --output cannot be set by a pragma" a.frag
    { echo; echo '#pragma shadervid --sise 4'; orange; } > a.frag
    refuses 3 "a.frag:2:9: error: unknown option --sise; did you mean '--size'?" a.frag
}

@test "the standard uniforms need no declaration, and a shader's own names win" {
    echo 'void main() { gl_FragColor = vec4(time, frame, time_delta * 8., resolution.x * uv.x * 2.) / 255.; }' > a.frag
    equal "$(raw a.frag -s 1 -r 2 --frames 6 --alpha)" "3 6 4 1"
    echo 'const float time = 9.; vec2 uv(float frame) { return vec2(frame); }
          vec3 color_for_pixel(vec2 p, float t) { return vec3(time, uv(5.).x, t) / 255.; }' > a.frag
    equal "$(raw a.frag -s 1 --start 2)" "9 5 2 255"
}

@test "time is the nearest float to n / fps, however late" {
    # 108000 x 1001 / 30000 = 3603.6, whose nearest float is 0x4561399a.
    shader a.frag 'c = vec4(uvec4(floatBitsToUint(iTime)) >> uvec4(24, 16, 8, 0) & 255u) / 255.;'
    equal "$(raw a.frag -s 1 -r 29.97 --frames 108000 --alpha)" "69 97 57 154"
}

@test "every GLSL version from 100 to 450 runs" {
    for version in 100 110 120; do
        printf '// first\n#version %s\nvoid main() { gl_FragData[0] = vec4(1, .4, __VERSION__ - %s, 1); }' $version $version > a.frag
        orange_on_both
    done
    for version in 130 150 "300 es" "310 es" "330 core" 400 450; do
        printf '#version %s\nlayout(location = 0) out vec4 o;\nvoid main() { o = vec4(1, .4, 0, 1); }' "$version" > a.frag
        orange_on_both
    done
    for location in N 0x0 '(1 - 1)'; do
        printf '#version 450\nconst int N = 0;\nlayout(location = N + 1) out vec4 other; layout(location = %s) out vec4 o;
            void main() { other = vec4(0); o = vec4(1, .4, 0, 1); }' "$location" > a.frag
        orange_on_both
    done
}

@test "uniform blocks and lists in braces work" {
    echo '#version 450
    layout(std140, binding = 0) uniform Block { float green; };
    float reds[] = {0., 1.};
    out vec4 o;
    void main() { o = vec4(reds[1], green, 0, 1); }' > a.frag
    orange_on_both -u green=.4
}

@test "a syntax error is placed, with its line and a caret" {
    printf 'void mainImage(out vec4 c, vec2 p) {\n    c = vec4(1)\n}\n' > a.frag
    run -3 shadervid check a.frag
    says "a.frag:2:16: error: expected ';'
        c = vec4(1)
                   ^"
}

@test "the driver's errors and glslang's are placed in the user's file, through includes and --common" {
    printf '\n\n\n\n\n\nfloat f() { return 2. * missing; }\n' > part.glsl
    { echo '#include "part.glsl"'; orange; } > a.frag
    orange > b.frag
    for device in cpu reference; do
        refuses 3 "part.glsl:7:25: error: " check a.frag --device $device
        [[ ${lines[0]} == *missing* ]]
        says "a.frag:1:2: note: included from here"
        refuses 3 "part.glsl:7:25: error:" check b.frag --common part.glsl --device $device
    done
}

@test "a wrong entry point is blamed on its own line" {
    printf '\nvec3 color_for_pixel(vec2 p) { return vec3(1); }\n' > a.frag
    refuses 3 "a.frag:2:6: error: " check a.frag
    refuses 3 "a.frag:2:6: error: " check a.frag --device reference
}

@test "a bad shader leaves the old output alone" {
    echo old > a.mp4
    shader a.frag 'c = nothing;'
    refuses 3 "a.frag:2:5" a.frag -o a.mp4
    equal "$(cat a.mp4) $(find . -type f | wc -l)" "old 2"
}

@test "comments never count, and a macro may make the entry point" {
    printf '// void main() {}\n/* #include "none"\nuniform sampler2D u_tex0; */\n#define M(x) void mainImage(out vec4 c, vec2 p) { x; }\nM(c = vec4(1, .4, 0, 1))' > a.frag
    equal "$(raw a.frag -s 1 2>&1)" "$ORANGE"
}

@test "a comment that ends in a backslash swallows the next line" {
    shader a.frag 'c = vec4(1, .4, 0, 1); // \
    c = vec4(0);'
    equal "$(raw a.frag -s 1)" "$ORANGE"
}

@test "a shader is the same however it was saved" {
    orange | sed 's/$/\r/' > crlf.frag
    orange | tr '\n' '\r' > cr.frag
    { printf '\xef\xbb\xbf// 日本語 🎨 "'\''\n'; orange; } > bom.frag
    orange | sed 's/$/\r/' | iconv -t UTF-16 > utf16.frag
    orange | iconv -t UTF-16BE > utf16be.frag
    { printf '// caf\xe9 \x93quoted\x94\n'; orange; } > windows.frag
    orange | sed 's/    /\xc2\xa0\xc2\xa0/' > nbsp.frag
    # shellcheck disable=SC2016 # the backticks are Markdown's
    { printf 'Here it is:\n```glsl\n'; orange; printf '```\nEnjoy!\n'; } > fence.frag
    { orange; printf '// no newline'; } > comment.frag
    { orange; printf '#define LAST'; } > 'odd name: 100%d.frag'
    for file in *.frag; do
        equal "$file $(raw "./$file" -s 1)" "$file $ORANGE"
    done
}

@test "a character from a word processor is named" {
    shader a.frag 'c = vec4(1. − .5);'
    refuses 3 "a.frag:2:13: error: the character '−' is no part of GLSL" check a.frag
}

@test "what is not a GLSL shader is told for what it is" {
    echo 'float4 main(float4 p : SV_Position) : SV_Target { return p; }' > a.frag
    refuses 3 "this is HLSL" check a.frag
    echo '@fragment fn main() -> @location(0) vec4<f32> { return vec4<f32>(1.0); }' > a.frag
    refuses 3 "this is WGSL" check a.frag
    echo 'float helper() { return 1.; }' > a.frag
    refuses 3 "no entry point" a.frag
    : > a.frag
    refuses 3 "no entry point" a.frag
    refuses 4 "cannot read none.frag" none.frag
}

@test "a mistake is reported once, though its function is copied" {
    echo 'vec3 color_for_pixel(vec2 pixel, float time) { return vec3(length(pixle) + time); }' > a.frag
    run -3 shadervid check a.frag
    equal "$(grep -cE 'undeclared|undefined variable' <<< "$output")" 1
}

@test "a call with wrong types lists the function's overloads, if they are few" {
    { echo 'float f(vec3 v) { return v.x; }'; echo 'void main() { gl_FragColor = vec4(f(uv)); }'; } > a.frag
    refuses 3 "candidates are: float f(vec3)" check a.frag --device cpu
    shader a.frag 'c = vec4(mix(p));'
    refuses 3 $'to \'mix(vec2)\'\n' check a.frag --device cpu
}

@test "a short unknown word gets no far-fetched suggestion" {
    orange > a.frag
    run -2 shadervid a.frag -o a.avi
    [[ $output != *"did you mean"* ]]
    refuses 2 "did you mean 'gif'" a.frag -o a.gfi
}

@test "#line sets __LINE__ and __FILE__, in its own file, and errors keep the real line" {
    printf '#line 70 7\nconst int inner = __LINE__;\n' > part.glsl
    printf '#define BASE 90\n#line (BASE + 10) 4\n#include "part.glsl"\n\n' > a.frag
    echo 'void main() { gl_FragColor = vec4(__LINE__, __FILE__, inner, 255) / 255.; }' >> a.frag
    equal "$(raw a.frag -s 1)" "102 4 70 255"
    printf '#version 120\n#line 100 "named.glsl"\nvoid main() { gl_FragColor = vec4(__LINE__, __FILE__, 0, 255) / 255.; }' > old.frag
    equal "$(raw old.frag -s 1)" "101 0 0 255"
    echo 'float f() { return missing; }' >> a.frag
    refuses 3 "a.frag:6:20: error: " check a.frag
}

@test "a long file may have #line and __LINE__ all through it" {
    seq 4000 | awk '{ printf "#line 7\n#if __LINE__ != 7\n#error\n#endif // %100d\n", $1 }' > a.frag
    orange >> a.frag
    equal "$(raw a.frag -s 1)" "$ORANGE"
}

@test "__LINE__ in a macro's body is the line where its arguments end" {
    printf '#define L __LINE__\n#define F(a) vec3(a, L, __LINE__)\nvoid main() { gl_FragColor = vec4(F(__LINE__\n\n), 255) / 255.; }' > a.frag
    equal "$(raw a.frag -s 1)" "3 5 5 255"
}

@test "a shader that overrides a -D is warned of" {
    orange > a.frag
    run -0 shadervid check a.frag -D GREEN=.8
    says "a.frag:2:9: warning: this overrides -D GREEN"
    { echo '#undef GREEN'; orange; } > b.frag
    refuses 3 "b.frag:1:8: error: this overrides -D GREEN" check b.frag -D GREEN=.4 --strict
    equal "$(raw a.frag -s 1 -D GREEN=.4 --strict)" "$ORANGE"
    sed 's/^#define/#ifndef GREEN\n&/; s/^void/#endif\n&/' a.frag > c.frag
    equal "$(raw c.frag -s 1 -D GREEN=.1 -D GREEN=.8 --strict)" "255 204 0 255"
}

@test "a pragma in a file where it does not count is warned of" {
    echo '#pragma shadervid --size 8x6' > shared.glsl
    { echo '#include "shared.glsl"'; orange; } > a.frag
    run -0 shadervid check a.frag
    says "shared.glsl:1:9: warning: #pragma shadervid counts only in"
    orange > b.frag
    refuses 3 "shared.glsl:1:9: error: #pragma shadervid counts only in" check b.frag --common shared.glsl --strict
}

@test "valid GLSL that we lack is told so" {
    while IFS='|' read -r feature line; do
        printf '#version 450\n%s\nout vec4 c;\nvoid main() { c = vec4(1); }\n' "$line" > a.frag
        glslangValidator a.frag
        refuses 3 "$feature are not supported" check a.frag
    done <<'END'
storage blocks|layout(std430, binding = 0) readonly buffer Store { float values[]; };
atomic counters|layout(binding = 0) uniform atomic_uint counter;
images|layout(r32f, binding = 0) uniform image2D store;
images|int width(writeonly uimage3D store) { return imageSize(store).x; }
END
    shader a.frag 'imagine x;'
    refuses 3 "'imagine' is not a type" check a.frag
}

@test "brackets keep their meaning" {
    shader a.frag 'int a = 8 + iFrame, b = 2, t; c = vec4(a - (b - 1) + (a + b) * 2, - -a / (b * 2) + (t = 3, t), (a > b ? b : a) << (b | 1), 255) / 255.;'
    equal "$(raw a.frag -s 1)" "27 5 16 255"
}
