#!/usr/bin/env bats
# shadervid debug --pixel.
# shellcheck disable=SC2154 # bats sets status and output
load helpers

prepare() {
    cat > march.frag <<'END'
float gap(float t) {
    return 200. - t;
}
void mainImage(out vec4 c, in vec2 p) {
    float t = 0.;
    for (int i = 0; i < 500; i++) {
        t += 1.;
        if (gap(t) <= 0.) break;
    }
    c = vec4(t / 400., p / 10., 1);
}
END
}

trace() {
    run -0 shadervid debug -s 4x2 --pixel 2,1 "$@"
}

@test "a trace has calls, assignments, branches and texture reads, and nothing of ours" {
    shader grey.frag 'c = vec4(.25);'
    cat > a.frag <<'END'
#include <sdf.glsl>
uniform sampler2D grey;
float square(float x) { return pow(x, 2.); }
vec3 color_for_pixel(vec2 pixel, float time) {
    vec3 v = vec3(square(gl_FragCoord.x - .5), sd_circle(vec2(3, 4), 4.5), 0);
    if (v.x > 3.) v.z = texture(grey, vec2(.5)).r;
    return v;
}
END
    trace a.frag -t grey=grey.frag --json
    equal "$(jq -r '.steps[].steps | .. | objects | "\(.line) \(.kind) \(.text) \(.value_text)"' <<< "$output")" \
        "5 call square(x = 2) 4
3 jump return 4
5 assignment v (4, 0.5, 0)
6 branch if (v.x > 3.) true
6 texture texture(grey, (0.5, 0.5)) (0.25, 0.25, 0.25, 0.25)
6 assignment v.z 0.25
7 jump return (4, 0.5, 0.25)"
    equal "$(jq -r .color_text <<< "$output")" "(4, 0.5, 0.25, 1)"
}

@test "200 steps fit one screen, and any of them can be opened" {
    trace march.frag
    ((${#lines[@]} <= 24))
    says "i++): 200 trips"
    says "trips 2 to 199"
    says "colour = (0.5, 0.25, 0.15, 1)"
    [[ $output != *"t = 57"* ]]
    trace march.frag --open 6:57
    says "gap(t = 57) -> 143"
    trace march.frag --line 7 --open all
    equal "$(grep -c 'trip \([0-9]*\): t = \1$' <<< "$output")" 200
    trace march.frag --open 6:201
    says "no such call or trip on line 6"
}

@test "the trip in which a fault begins is opened" {
    sed -i 's/200\. - t/200. - t + 0. * log(abs(t - 77.))/' march.frag
    trace march.frag
    says "trip 77"
    says "!! log(0) gives -inf"
}

@test "of a buffer's steps in one frame, the one that spoils the pixel is told" {
    printf '#pragma shadervid -t iChannel0=self\n' > state.frag
    shader body.frag 'c = texture(iChannel0, p) + sqrt(1. - float(iFrame));'
    cat body.frag >> state.frag
    shader a.frag 'c = texture(iChannel0, p);'
    trace a.frag -t iChannel0=state.frag,steps=6 --pass state
    says "!! sqrt(-1) gives NaN"
}

@test "a long trace keeps a bounded number of steps" {
    shader a.frag 'c = vec4(0); for (int i = 0; i < 30000; i++) c.x += 1.;'
    shadervid debug a.frag -s 2 --pixel 0,0 --open all --json > all.json
    equal "$(jq -r '.color_text, ([.. | .kind? | strings] | length <= 40000)' all.json | xargs)" "(30000, 0, 0, 0) true"
}

@test "a pixel must be one pixel of one frame" {
    refuses 2 "--pixel 4,0 is outside the picture, which is 4x2" debug march.frag -s 4x2 --pixel 4,0
    refuses 2 "give --frames one number" debug march.frag --pixel 0,0 --frames 0-1
    refuses 2 "whole pixels" debug march.frag --pixel 0.5,1
    refuses 2 "LINE:TRIP" debug march.frag --pixel 0,0 --open 6:0
}
