#!/usr/bin/env bats
# shadervid test, and what --expect compares.
load helpers
load processes

prepare() {
    mkdir -p s/sub
    shader s/top.frag 'c = vec4(.2, .4, .6, 1);'
    flashes s/sub/a.frag
}

# flashes FILE [PRAGMA...]: black, except that the frame `at` has the level `k`.
flashes() {
    printf '%s\n' "${@:2}" 'uniform float k = 0., at = 2.;' \
        'void mainImage(out vec4 c, vec2 p) { c = vec4(float(iFrame) == at ? k : 0.); }' > "$1"
}

# job FILTER: of the first job in r.json that did not pass.
job() {
    jq -r "first(.jobs[] | select(.result != \"ok\")) | $1" r.json
}

@test "test needs no set-up, and says what to run" {
    cd s
    sed -i '1i #pragma shadervid --size 64x16 --fps 5' top.frag
    refuses 1 "the references golden/top/00000.png and 2 more are missing; to write it, run: shadervid test --update --only top" test
    says "accept them all with: shadervid test --update"
    shadervid test -q --update
    equal "$(cd golden && files)" "sub/a/00000.png sub/a/00210.png sub/a/00419.png top/00000.png top/00017.png top/00034.png"
    equal "$(probe golden/sub/a/00210.png width,height) $(probe golden/top/00034.png width,height)" "320,180 320,80"
    equal "$(pixel golden/top/00017.png 0 0)" "51 102 153 255"
    run -0 shadervid test --strict
    says "2 passed, 0 failed"
    equal "$(cat shadervid-results/.gitignore)" '*'
}

@test "a speck fails, a level of noise passes, and --update writes only what fails" {
    printf '%s\n' 'uniform float speck = 0., noise = 0.; void mainImage(out vec4 c, vec2 p) {' \
        'c = vec4(.2 + noise / 255.); if (iFrame == 210 && abs(p.x - 8.) < 1. && abs(p.y - 4.) < 1.) c.b += speck; }' > s/top.frag
    shadervid test -q s/top.frag --update
    before=$(cksum s/golden/top/00000.png s/golden/top/00419.png)
    rm s/golden/top/00419.png
    shadervid test -q s/top.frag --update
    local line=(test s/top.frag -u noise=1 -u speck=0.5 --report r.json)
    refuses 1 "s/golden/top/00210.png: frame 210 has a patch" test s/top.frag -u speck=0.5 --report r.json
    near "$(job .patch_psnr)" 22.8 0.01 # 10 log10(64 x 3 / (4 x (128 / 255)^2))
    equal "$(pixel shadervid-results/top/expected.png 8 176) / $(pixel shadervid-results/top/difference.png 8 176)" "51 51 51 255 / 0 0 255 255"
    refuses 1 "frame 210" "${line[@]}"
    eval "$(job .accept)"
    grep -q "0 of 1 passed" shadervid-results/index.html
    equal "$(cksum s/golden/top/00000.png s/golden/top/00419.png)" "$before"
    shadervid "${line[@]}"
}

@test "each test pragma is a case, with its own frames, size, uniforms and limits" {
    flashes a.frag '#pragma shadervid -u k=1 -u at=3' '#pragma shadervid-test -s 4 --frames 3' \
        $'#pragma shadervid-test dim -s 2x1 --time 50ms -u k=.2 --min-psnr 9 --min-patch-psnr 9 // a note\r' \
        '#pragma shadervid-test -s 2 --frames 0-1'
    shadervid test -q a.frag --update --strict
    equal "$(cd golden && files)" "a/00003.png a@3/00000.png a@3/00001.png a@dim/00003.png"
    equal "$(pixel golden/a/00003.png 3 3) / $(pixel golden/a@dim/00003.png 1 0)" "255 255 255 255 / 51 51 51 255"
    run -1 shadervid test a.frag -u k=.4 --report r.json
    equal "$(jq -r '.jobs[] | "\(.name):\(.result)"' r.json | xargs)" "a:different a@dim:ok a@3:ok"
    equal "$(raw a.frag -s 1 --frames 3 --strict)" "255 255 255 255"

    flashes a.frag '#pragma shadervid-test ../up' '#pragma shadervid-test x -o x.png' '#pragma shadervid-test X' \
        '#pragma shadervid-test -u kk=1'
    refuses 1 "a.frag:1:9: error: '../up' cannot name this case" test a.frag --update --prune
    says "a.frag:2:9: error: --output cannot be set"
    says "a.frag:3:9: error: 'X' cannot name this case: an earlier case has it"
    says "a.frag:4:9: error: -u kk"
    equal "$(cd golden && files)" "a/00003.png a@3/00000.png a@3/00001.png a@dim/00003.png"
}

@test "a misspelt case is not taken for options" {
    flashes a.frag '#pragma shadervid-tests --frames 1'
    refuses 3 "did you mean 'shadervid-test'" check a.frag
}

@test "--frames takes the place of a case's --time in percent" {
    flashes a.frag '#pragma shadervid-test -s 2 --time 50% -u k=1 -u at=3'
    shadervid test -q a.frag --update --frames 3
    equal "$(cd golden && files)" "a/00003.png"
}

@test "a shader finds the same references however it is reached" {
    local small=(-q -s 2 --frames 2)
    shadervid test s "${small[@]}" --update
    shadervid test s "${small[@]}" --update --golden g
    shadervid batch s "${small[@]}" --update --expect 'b/{name}.png'
    mv s/top.frag s/a.frag
    cp s/sub/a.frag s/sub/new.frag
    small+=(-u k=1 --update)
    shadervid test s/sub/new.frag "${small[@]}"
    (cd s/sub && shadervid test "${small[@]}" --prune --results ../../r)
    shadervid test s/sub "${small[@]}" --golden g --prune
    touch b/a.png
    shadervid batch s/sub/a.frag "${small[@]}" --expect 'b/{name}.png'
    equal "$(cd s/golden && files) $(cd g && files)" "sub/a/00002.png sub/new/00002.png top/00002.png sub/a/00002.png sub/new/00002.png top/00002.png"
    equal "$(cksum < s/golden/sub/a/00002.png) $(cksum < g/sub/a/00002.png)" "$(cksum < b/sub/a.png) $(cksum < b/sub/a.png)"
    equal "$(pixel b/sub/a.png 0 0) $(wc -c < b/a.png)" "255 255 255 255 0"
    shadervid test -s 2 --frames 2 -u k=1 --only 's/sub/*'
}

@test "references that nothing claims are listed, and --prune deletes only those" {
    cp s/top.frag 's/100%% #1@2x.frag'
    for name in broken left-out gone; do cp s/top.frag "s/$name.frag"; done
    shadervid test -q s -s 2 --frames 0-1 --update
    rm s/gone.frag
    echo '#include "nothing"' > s/broken.frag
    cp -r s/golden/top s/golden/top@old
    echo mine > s/golden/gone/notes.png
    local line=(test s -s 2 --frames 0 --exclude 'left-*')
    refuses 1 "no shader claims s/golden/gone/00000.png" "${line[@]}"
    [ -e s/golden/gone/00000.png ]
    refuses 1 "deleted s/golden/top/00001.png" "${line[@]}" --prune
    equal "$(cd s/golden && files)" "100%% #1@2x/00000.png broken/00000.png broken/00001.png gone/notes.png left-out/00000.png left-out/00001.png sub/a/00000.png top/00000.png"
    [ ! -e s/golden/top@old ]
}

@test "a reference that is damaged, of another size or a stranger's link is never trusted" {
    local line=(test s -s 2 --frames 0)
    shadervid test -q s -s 4 --frames 0 --update
    echo 'version of a large file' > s/golden/top/00000.png
    refuses 1 "is 2x2, but s/golden/sub/a/%05d.png is 4x4" "${line[@]}"
    says "2 failed"
    refuses 1 "--no-clobber keeps it" "${line[@]}" --update -n --results elsewhere
    shadervid "${line[@]}" --update
    mv s/golden/top/00000.png private.png
    ln -s ../../../private.png s/golden/top/00000.png
    refuses 1 "s/golden/top/00000.png lies outside the --confine folder" "${line[@]}" --confine s
    says "1 passed"
    refuses 4 "--only 'tpo' matches no job" "${line[@]}" --only tpo
    refuses 2 "--golden is an option of 'shadervid test'" batch s --golden g
}

@test "--expect compares this run's frames, each under its own number" {
    local line=(batch s/sub -s 2 --expect 'g/{name}/%03d.png' -o 'o/{name}/' --report r.json --report p/index.html)
    shadervid "${line[@]}" --frames 1-4 --update
    refuses 1 "o/a/00002.png differs from g/a/002.png: frame 2 scores" "${line[@]}" --frames 1-4 -u k=1 --device reference
    equal "$(job .worst_frame) $(pixel p/index_files/a/got.png 0 0)" "2 255 255 255 255"
    refuses 1 "has 2 frames, but g/a/%03d.png has 4" "${line[@]}" --frames 1-2 --device reference
    refuses 1 "has frame 5 where g/a/%03d.png has frame 1" "${line[@]}" --frames 5-8 --device reference
    run -0 shadervid "${line[@]}" --frames 0-3
    says "they are compared in order"
    shadervid "${line[@]}" --frames 1-4 --shard 2/2
    run -0 shadervid "${line[@]}" --frames 1-2 --update
    says "2 frames of an earlier reference, such as g/a/003.png"
    shadervid "${line[@]}" --frames 1-2 --update --prune
    equal "$(cd g && files)" "a/001.png a/002.png"
}

@test "whatever --update can write can be checked" {
    for format in hash raw webp mkv; do
        line=(batch s/sub -s 2 --frames 1-2 --device reference --expect "g/{name}.$format")
        shadervid "${line[@]}" -u k=.5 --update
        [ "$format" != hash ] || sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/' g/a.hash
        shadervid "${line[@]}" -u k=.5
        refuses 1 "a.$format differs from g/a.$format" "${line[@]}" -u k=1
        [[ $format == raw || $format == webp ]] || says "frame 2"
    done
    refuses 2 "--format null" batch s --format null --expect 'g/{name}.png' --update
}

@test "compare keeps its verdict on a blot, and warns of it" {
    shader s/top.frag 'c = vec4(.5); if (iFrame == 1 && p.x < 2. && p.y < 2.) c.g = 0.;'
    shadervid -q s/top.frag -s 256 --frames 0-1 -o %d.png
    run -0 shadervid compare 1.png 0.png
    says "warning: 1.png differs from 0.png: frame 0 has a patch at 0,248"
    refuses 1 "--min-patch-psnr is 25" compare 1.png 0.png --min-patch-psnr 25
}

@test "a crowded folder of references is not read again for each shader" {
    mkdir -p crowd/golden/s7@gone
    cd crowd
    for i in {1..500}; do shader "s$i.frag" 'c = vec4(1);'; done
    seq -f golden/other%g 30000 | xargs touch
    touch golden/s7@gone/00000.png
    run -0 prlimit --cpu=15 shadervid test ./*.frag -s 2 --only s7 --update
    says "no shader claims golden/s7@gone/00000.png"
}

@test "a reference or a report that is replaced keeps its mode" {
    shader private.frag 'c = vec4(1);'
    shadervid test -q private.frag -s 2 --frames 0 --update --report r.json
    chmod 600 golden/private/00000.png r.json
    shadervid test -q private.frag -s 4 --frames 0 --update --report r.json
    equal "$(probe golden/private/00000.png width)" 4
    equal "$(stat -c %a golden/private/00000.png r.json | xargs)" "600 600"
}
