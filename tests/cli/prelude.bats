#!/usr/bin/env bats
# The opt-in GLSL library, and the pages that teach it.
load helpers

check() {
    python3 "$BATS_TEST_DIRNAME/prelude_checks.py" "$1"
}

@test "the shapes' distances match brute force" {
    check shapes
}

@test "parabolas and Bezier curves match brute force, straight and folded ones too" {
    check curves
}

@test "Catmull-Rom spans match brute force" {
    check splines
}

@test "the estimated distances are good near the edge" {
    check estimates
}

@test "shapes are turned, mirrored, repeated and combined" {
    check operators
}

@test "hashes equal integer arithmetic, bit for bit" {
    check hashes
}

@test "every bit of a key stirs every bit of its hash" {
    check avalanche
}

@test "noise and warping are blends of those hashes" {
    check noises
}

@test "loops, events and easings follow their formulas" {
    check motion
}

@test "snapped time changes on the exact frame" {
    check snapping
}

@test "colours convert as colorsys and the sRGB standard say" {
    check colors
}

@test "layers and painted shapes cover what is behind them" {
    check painting
}

@test "the library is plain GLSL ES 3.00, and each file stands alone" {
    for file in "$ROOT"/prelude/lib/*.glsl; do
        printf '#version 300 es\nprecision highp float;\n%s\nvoid main() {}\n' \
            "$(grep -v '^#pragma once' "$file")" > alone.frag
        glslangValidator alone.frag
    done
}

@test "a shader may include a file twice, and has the names to itself if it does not" {
    printf '#include <%s.glsl>\n' sdf noise motion color sdf noise motion color > twice.frag
    echo 'vec3 color_for_pixel(vec2 p, float t) { return hex_color(0x102030); }' >> twice.frag
    equal "$(raw twice.frag -s 1)" "16 32 48 255"
    echo 'vec3 hex_color(int c) { return vec3(1); }' > own.frag
    tail -1 twice.frag >> own.frag
    equal "$(raw own.frag -s 1)" "255 255 255 255"
}

@test "the reference names every function of the library" {
    names=$(sed -nE 's/^[a-z0-9]+ ([a-z_0-9]+)\(.*/\1/p' "$ROOT"/prelude/lib/*.glsl)
    [[ $names == *sd_circle* ]]
    for name in $names; do
        grep -q "[\` ]$name(" "$ROOT/docs/prelude.md" || { echo "no $name"; false; }
    done
}

@test "the tutorial's listings compile, and its commands run" {
    "$ROOT/docs/figures/listings.sh" "$ROOT/docs/tutorial.md" .
    equal "$(find . -name '*.frag' | wc -l)" "$(grep -c '^```glsl' "$ROOT/docs/tutorial.md")"
    shadervid check --strict ./*.frag
    sed -n '/^shadervid watch/d; s/^shadervid .*/& --size 32x18/p' "$ROOT/docs/tutorial.md" > commands
    bash -e commands
    equal "$(probe face.gif nb_read_frames)" 75
}
