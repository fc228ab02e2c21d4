#!/usr/bin/env bats
# --draft, the ends of --frames and --time, the closing line, and advice on unknown names.
load helpers

prepare() {
    shader a.frag 'c = vec4(iTime / 2.55, step(p.y, .7 * p.x), 0, 1);'
}

@test "--draft is half the size, one sample and the fastest preset" {
    sed -i '1i #pragma shadervid --samples 4' a.frag
    shadervid -q --strict a.frag -s 64x36 -d 0.1 --draft -o draft.mp4
    shadervid -q a.frag -s 32x18 -d 0.1 --samples 1 --preset ultrafast -o plain.mp4
    cmp draft.mp4 plain.mp4
    run -0 shadervid a.frag -s 70x1 --samples 2 --draft -o a.png
    says "--samples has no effect, since --draft"
    says "of 36x1 "
}

@test "--frames takes last, and ranges with no end" {
    equal "$(shadervid -q a.frag -s 2 -d 1 -r 10 --format hash --frames last,7-,2-x4,8-last,0.9s- |
        awk '{ print $1 }' | xargs)" "9 7 8 9 2 6 8 9 9"
    refuses 2 "the film's last is 9" a.frag -d 1 -r 10 --frames 10-
}

@test "--time takes a part of the film's length" {
    at() { shadervid -q a.frag -s 1 -d 2 -r 10 --start 0.1 --format raw --time "$1" | bytes | cut -d' ' -f1; }
    equal "$(at 50%) $(at 12.5%) $(at 100%)" "110 35 200"
    refuses 2 "from 0% to 100%" a.frag --time 101%
}

@test "the last line gives the size of each output" {
    run -0 shadervid a.frag -s 16 --frames 0-2 -o a.raw -o 'f/%d.png'
    says ", 3.07 kB + $(cat f/* | wc -c) bytes, in "
    equal "$(shadervid a.frag -s 4 --frames 0 --format raw --progress json 2>&1 > /dev/null |
        jq 'select(.event == "done").bytes')" 64
}

@test "an unknown name gets the nearest one in scope, or its #include" {
    cat > typo.frag <<'END'
float hidden() { float radios = 1.; return radios; }
void mainImage(out vec4 c, vec2 p) {
    float radius = smoothstpe(0., 1., p.x);
    c.x = sd_circle(p, 1.);
    c.y = later(1.);
    c.z = value_nosie(p);
    c.w = radiuss;
}
float later(float x) { return x; }
END
    run -3 shadervid check typo.frag --device cpu
    says "did you mean 'smoothstep'?"
    says "add #include <sdf.glsl>"
    says "defined further down"
    says "did you mean 'value_noise', from #include <noise.glsl>?"
    says "did you mean 'radius'?"
    shader b.frag 'c = vec4(iTiem);'
    refuses 3 "did you mean 'iTime'?" check b.frag
}
