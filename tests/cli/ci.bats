#!/usr/bin/env bats
# --changed, --diagnostics, and the commands of docs/testing.md.
load helpers
load processes

prepare() {
    mkdir s
    echo 'const float level = 1.;' > s/level.glsl
    shader s/included.frag '#include "level.glsl"
        c = vec4(level);'
    shader s/textured.frag '#pragma shadervid -t iChannel0=picture.ppm
        c = texture(iChannel0, p);'
    printf 'P6 1 1 255\nabc' > s/picture.ppm
    shader s/plain.frag 'c = vec4(iTime);'
}

# redrawn ARGS...: the jobs that a batch does not pass over, or "none".
redrawn() {
    shadervid batch -q s -s 2 --frames 0-1 -o 'out/{name}/%d.png' --changed --report r.json "$@"
    jq -r '[.jobs[] | select(.up_to_date | not) | .name] | if . == [] then "none" else join(" ") end' r.json
}

@test "--changed follows includes, textures, options and the outputs themselves" {
    equal "$(redrawn)" "included plain textured"
    touch s/*
    equal "$(redrawn -j 1 --timeout 99)" none
    sed -i 's/1\./.2/' s/level.glsl
    printf 'P6 1 1 255\nABC' > s/picture.ppm
    equal "$(redrawn)" "included textured"
    equal "$(pixel out/textured/1.png 0 0)" "65 66 67 255"
    rm out/plain/1.png
    echo damage >> out/included/0.png
    equal "$(redrawn)" "included plain"
    equal "$(redrawn --depth 16 --depfile first.d)" "included plain textured"
    equal "$(redrawn --depth 16 --depfile second.d)" none
    grep -q s/level.glsl second.d
    cmp first.d second.d
    redrawn --date now --only plain
    equal "$(redrawn --date now --only plain)" plain
}

@test "a job that is up to date is still compared" {
    local line=(test s/plain.frag -s 2 --frames 0-1 --changed)
    shadervid "${line[@]}" --update
    run -0 shadervid "${line[@]}"
    says "1 passed, 0 failed, 1 up to date"
    rm s/golden/plain/00001.png
    refuses 1 "00001.png is missing" "${line[@]}"
}

break_shaders() {
    echo 'const float level = oops;' > s/level.glsl
    shader 's/a,b:100%.frag' 'c = texture(iChannel0, p);'
    printf %s '{"renderpass": [{"type": "image", "code": "\nvoid mainImage(out vec4 c, vec2 p) { c = slip; }"}]}' > s/export.json
    mv s/plain.frag s/$'x\n::stop-commands::y.frag'
}

@test "--diagnostics json gives each problem's place, and nothing but JSON" {
    break_shaders
    run -3 --separate-stderr shadervid check s --diagnostics json
    # shellcheck disable=SC2154 # bats sets it
    jq -c '[.severity, .file, .line, .column, .status]' <<< "$stderr" > found
    equal "$(cat found)" '["warning","s/a,b:100%.frag",null,null,null]
["error","s/export.json (Image)",2,42,3]
["error","s/level.glsl",1,21,3]
["note","s/included.frag",2,2,3]'
    run -2 shadervid s/textured.frag --size big --diagnostics json
    equal "$(jq -c '[.severity, .file, .status]' <<< "$output")" '["error",null,2]'
}

@test "--diagnostics github annotates files by their paths in the checkout" {
    break_shaders
    cd s
    GITHUB_WORKSPACE=$BATS_TEST_TMPDIR run -1 shadervid test -s 2 --frames 0 --diagnostics github
    says "::warning file=s/a%2Cb%3A100%25.frag::"
    says "::error file=s/level.glsl,line=1,col=21::"
    says "::error file=s/export.json::(Image):2:42: "
    says "::error file=s/textured.frag::textured: the reference golden/textured/00000.png is missing"
    empty "$(grep '^ *::' <<< "$output" | sed -E '/^::(error|warning|notice) file=s/d')"
}

@test "the commands of the page on testing run" {
    mv s shaders
    # shellcheck disable=SC2016 # the backticks are Markdown's
    sed -n '/^```sh$/,/^```$/p' "$ROOT/docs/testing.md" | grep '^shadervid' |
        sed -E 's/ +#.*//; s/^shadervid batch.*/& -s 16 -d 0.1/' > commands.sh
    # shellcheck disable=SC2016
    sed -n '/^```glsl$/,/^```$/p' "$ROOT/docs/testing.md" | grep -v '^```' > shaders/sky.frag
    bash -e commands.sh
    equal "$(cd shaders/golden && echo *)" "included plain sky sky@night textured"
    equal "$(probe out/sky.mp4 nb_read_frames)" 6
}
