#!/usr/bin/env bats
# shadervid profile. tests/browser/test_profile.py opens its report.
# shellcheck disable=SC2154 # bats sets status and output
load helpers

# The same work, 100 times on line 2 and 300 times on line 6, and that only in the right half.
prepare() {
    cat > a.frag <<'END'
float light(float x) {
    for (int i = 0; i < 100; i++) x = sin(x) + cos(x);
    return x;
}
float heavy(float x) {
    for (int i = 0; i < 300; i++) x = sin(x) + cos(x);
    return x;
}
void mainImage(out vec4 c, in vec2 p) {
    float unused = light(p.x * 3.);
    float x = light(p.y);
    if (p.x > 8.) x = heavy(x);
    c = vec4(x * 1e-9);
}
END
    job=(profile a.frag -s 16x4 --frames 0)
}

@test "lines and functions get their share of the work, and loops their trips" {
    for device in auto reference; do
        shadervid "${job[@]}" --json --device "$device" > a.json
        near "$(jq '.lines[:2][] | .line, .share' a.json | xargs)" "6 0.6 2 0.4" 0.01
        near "$(jq '[.lines[].share] | add' a.json)" 1 0.01
        equal "$(jq -r '.functions[].name' a.json | xargs)" "heavy light mainImage"
        near "$(jq '.functions[2] | .share, .share_with_calls' a.json | xargs)" "0 1" 0.01
        near "$(jq '.loops[] | select(.line == 6) | .mean_trips, .most_trips, .runs_a_pixel' a.json | xargs)" "300 300 0.5" 0
    done
    run -0 shadervid "${job[@]}"
    says "%  a.frag:6: for (int i = 0; i < 300; i++) x = sin(x) + cos(x);"
}

@test "a buffer's work counts, for each of its steps" {
    shader top.frag 'c = texture(iChannel0, p);'
    work() { shadervid profile top.frag -t "iChannel0=a.frag,steps=$1" -s 16x4 --frames 0 --json | jq .work_a_pixel; }
    near "$(jq -n "$(work 3) / $(work 1)")" 3 0.05
}

@test "the heat map is brightest where the work is" {
    shadervid "${job[@]}" --heatmap heat.png > /dev/null
    # A quarter of the most work, and the most: the second colour and the last, 15% of the way to black.
    near "$(pixel heat.png 0 0) $(pixel heat.png 15 3)" "68 17 110 255 217 217 170 255" 2
}

@test "its files are of the right kind, replace no input, and appear together or not at all" {
    refuses 2 "name a .png file" "${job[@]}" --heatmap heat.jpg
    refuses 2 "name a .html file" "${job[@]}" --report a.json
    refuses 5 "a.frag/page.html" "${job[@]}" --heatmap heat.png --report a.frag/page.html
    equal "$(entries)" a.frag
    shader top.frag 'c = texture(iChannel0, p);'
    cp "$ROOT/docs/images/blob.png" .
    run ! shadervid profile top.frag blob.png --heatmap blob.png
    says blob.png
    refuses 5 "--no-clobber keeps it" "${job[@]}" --heatmap blob.png -n
    cmp blob.png "$ROOT/docs/images/blob.png"
}
