#!/usr/bin/env bats
# --pass, --show and --range.
load helpers

LIGHT="102 51 102 255"

prepare() {
    cat > a.frag <<'END'
#define TWICE(x) (2. * (x))
float part(float x) {
    float quarter = x / 4.;
    return quarter;
}
void mainImage(out vec4 c, in vec2 p) {
    vec3 v = vec3(part(p.x - .5), .2, 1);
    v.y = .4;
    for (int i = 0; i < 3; i++) { v.z -= .2; }
    if (p.x < 1.) c = vec4(0);
    else if (p.x < 2.) {
        float inner = .6;
        discard;
    }
    c = vec4(1);
}
END
    cat > count.frag <<'END'
#pragma shadervid -t iChannel0=self
void mainImage(out vec4 c, in vec2 p) {
    float before = texelFetch(iChannel0, ivec2(p), 0).x;
    c = vec4(before + 2., 0, 10, 1);
}
END
    shader top.frag 'c = vec4(1) - 0. * texture(iChannel0, p);'
}

@test "--show draws a value as its line last left it, on the engine and on Mesa" {
    for device in reference cpu; do
        show() { raw a.frag -s 2x1 --device "$device" --show "$@"; }
        equal "$(show 7:v)" "0 51 255 255 64 51 255 255"
        equal "$(show 9:v)" "0 102 102 255 64 102 102 255"
        equal "$(show a.frag:12:inner)" "$LIGHT 153 153 153 255"
    done
}

@test "--show takes any scalar or vector, with macros and uniforms, and --range maps it" {
    show() { raw a.frag -s 2x1 --device reference --show "$@"; }
    equal "$(show '4:TWICE(quarter) + iResolution.y' --range 1:2)" "0 0 0 255 128 128 128 255"
    equal "$(show 9:i --range=-8:2)" "255 255 255 255 255 255 255 255"
    equal "$(show '10:p.x > 1. ? bvec2(false, true) : bvec2(true)')" "255 255 0 255 0 255 0 255"
    equal "$(show 15:c.x)" "255 255 255 255 $LIGHT"
}

@test "--show names what is in scope, and refuses what it cannot draw" {
    refuses 2 "'quarter' is not in scope there" a.frag -o a.png --show 8:quarter
    says "In scope: v, p, c, "
    refuses 2 "no statement at line 1 of a.frag" a.frag -o a.png --show 1:p
    refuses 2 "no statement at line 7 of b.frag" a.frag -o a.png --show b.frag:7:p
    refuses 2 "it is of type mat2" a.frag -o a.png --show '7:mat2(1)'
    refuses 2 "it would change a variable" a.frag -o a.png --show '7:v.x++'
    refuses 2 "[FILE:]LINE:EXPRESSION" a.frag --show v
    refuses 2 "two different numbers" a.frag --range 1:1
    shader filter.frag 'c = texture(iChannel0, p);'
    refuses 2 "is a filter of --then" a.frag -o a.png --then filter.frag --show filter.frag:2:c
    refuses 2 "is a filter of --then" a.frag -o a.png --then filter.frag --pass filter
    [ ! -e a.png ]
}

@test "--show takes the pass that calls the line, and says if none does" {
    printf 'float twice(float x) {\nreturn 2. * x;\n}\n' > twice.glsl
    shader buffer.frag 'c = vec4(twice(.2));'
    shader image.frag 'c = texture(iChannel0, p);'
    equal "$(raw image.frag -t iChannel0=buffer.frag --common twice.glsl -s 1 --show "$PWD/twice.glsl:2:x")" "51 51 51 255"
    run -0 shadervid image.frag --common twice.glsl -s 1 --show twice.glsl:2:x -o a.png
    says "line 2 is in a function that nothing calls"
}

@test "--pass draws a buffer, and --show in a buffer leaves its state alone" {
    for device in reference cpu; do
        frame() { shadervid -q top.frag -t iChannel0=count.frag -s 1 --device "$device" --format raw --frames 2 "$@" | bytes; }
        equal "$(frame --pass count --range 0:10)" "153 0 255 255"
        equal "$(frame --show 'count.frag:3:before + float(iFrame)' --range 0:30)" "51 51 51 255"
    done
    refuses 2 "there is no pass 'nope'; name count or top" top.frag -t iChannel0=count.frag --pass nope
}

@test "an export's tabs are named as on the site, and a cube map is unrolled" {
    jq -n '[{renderpass: [
        {type: "common", code: "float twice(float x) {\nreturn 2. * x;\n}"},
        {type: "buffer", outputs: [{id: 257}], code: "void mainImage(out vec4 c, vec2 p) { c = vec4(twice(.2)); }"},
        {type: "cubemap", outputs: [{id: 41}], code: "void mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 d) { c = vec4(step(0., d), 1); }"},
        {type: "image", code: "void mainImage(out vec4 c, vec2 p) { c = vec4(twice(.4)); }"}]}]' > a.json
    equal "$(raw a.json -s 1 --pass A)" "102 102 102 255"
    equal "$(raw a.json -s 1 --show Common:2:x)" "102 102 102 255"
    equal "$(raw a.json -s 1 --show Common:2:x --pass 'Buffer A')" "51 51 51 255"
    equal "$(raw a.json -s 4x2 --pass 'Cube A' | cut -d' ' -f1-16)" "0 255 255 255 0 255 0 255 255 255 0 255 255 255 255 255"
}
