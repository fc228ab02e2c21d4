#!/usr/bin/env bats
# shellcheck disable=SC2154 # start sets pid
load helpers
load processes

prepare() {
    mkdir -p s/deep
    shader s/red.frag 'c = vec4(1, 0, 0, 1);'
    shader s/deep/green.frag 'c = vec4(0, 1, 0, 1);'
}

teardown() {
    stop_started
}

results() {
    jq -r '[.jobs[] | "\(.name):\(.result)"] | join(" ")' "$1"
}

@test "renders a tree, each shader with its own pragmas, and passes over what others use" {
    echo 'const vec4 blue = vec4(0, 0, 1, 1);' > s/colours.frag
    echo 'float unused() { return 1.0; }' > s/library.glsl
    echo '{"name": "not a shader"}' > s/package.json
    shader s/buffer.frag '#include "colours.frag"
        c = blue;'
    shader s/main.frag '#pragma shadervid --size 6x2 -t iChannel0=buffer.frag
        c = texture(iChannel0, vec2(0.5));'
    sed -i '1i #pragma shadervid --size 4' s/red.frag s/deep/green.frag
    run -0 shadervid batch s -o 'out/{name}.png' -j 2
    says "passed over s/buffer.frag: used by s/main.frag"
    says "3 passed, 0 failed"
    equal "$(cd out && files)" "deep/green.png main.png red.png"
    equal "$(probe out/main.png width,height) $(pixel out/main.png 0 0)" "6,2 0 0 255 255"
    equal "$(pixel out/deep/green.png 0 0)" "0 255 0 255"
}

@test "a failure or a time-out does not stop the others" {
    shader s/a-bad.frag 'c = oops;'
    echo 'void mainimage(out vec4 c, vec2 p) { c = vec4(1); }' > s/b-no-entry.frag
    endless s/c-endless.frag
    sed -i '1i #pragma shadervid --size 4' s/red.frag s/deep/green.frag
    run -1 shadervid batch s -o 'out/{name}.png' -j 1 --device cpu --timeout 3 --report r.json
    says "s/a-bad.frag:2:"
    equal "$(results r.json)" "a-bad:failed b-no-entry:failed c-endless:timeout deep/green:ok red:ok"
    equal "$(jq -c '[.jobs[].status]' r.json)" "[3,3,7,0,0]"
    equal "$(cd out && files)" "deep/green.png red.png"
}

@test "a crash costs one job, and a signal leaves a report of the rest" {
    endless s/a.frag
    endless s/b.frag
    start batch s -o 'out/{name}/film.mp4' -j 1 --device cpu --report r.json
    eventually test -d out/a
    kill -KILL "$(children_of "$pid")"
    eventually test -d out/b
    kill -TERM "$pid"
    ends_with 143
    equal "$(results r.json)" "a:failed b:not run deep/green:not run red:not run"
    equal "$(jq '.jobs[0].status' r.json) $(cd out && files)" "6 "
}

@test "what cannot work is refused before anything is written" {
    refuses 2 "would both write out.png" batch s -o out.png
    refuses 2 "unknown field {nmae}" batch s -o '{nmae}.png'
    refuses 2 "standard output" batch s -o -
    refuses 2 ".json, .xml or .html" batch s --report r.txt
    refuses 2 "needs --expect" batch s --update
    refuses 2 "named twice" batch s -o '{name}.png' --expect './{name}.png'
    refuses 2 "NAME=FROM:TO:COUNT" batch s --vary x=1:2
    refuses 2 "in braces" batch s --vary x=1:2:2 -o '{name}.png'
    refuses 4 "cannot read nowhere" batch nowhere
    refuses 4 "found no shader" batch s --exclude '*.frag'
    cp s/red.frag s/red.glsl
    refuses 2 "s/red.frag and s/red.glsl" batch s
    equal "$(files)" "s/deep/green.frag s/red.frag s/red.glsl"
}

@test "--exclude takes names, paths and folders" {
    for glob in green.frag 'deep/*' deep 's/deep/g*'; do
        shadervid batch -q s -s 2 --frames 0 --format null --exclude "$glob" --report r.json
        equal "$(results r.json)" red:ok
    done
}

@test "--vary renders every combination" {
    printf 'uniform float r, g;\nvoid mainImage(out vec4 c, vec2 p) { c = vec4(r, g, 0, 1); }\n' > v.frag
    shadervid batch -q v.frag -s 2 --vary r=0:0.4:3 --vary g=1:0:2 -o 'out/{r}_{g}.png'
    equal "$(cd out && files)" "0.2_0.png 0.2_1.png 0.4_0.png 0.4_1.png 0_0.png 0_1.png"
    equal "$(pixel out/0.2_1.png 0 0)" "51 255 0 255"
}

@test "--expect fails on a missing or different reference, and --update writes it" {
    local line=(batch s -s 4 -o 'out/{name}.png' --expect 'golden/{name}.png' --report r.json)
    refuses 1 "--update writes the reference" "${line[@]}"
    shadervid "${line[@]}" --update
    equal "$(pixel golden/red.png 0 0)" "255 0 0 255"
    shadervid "${line[@]}"
    shader s/red.frag 'c = vec4(0.8, 0, 0, 1);'
    run -1 shadervid "${line[@]}" --diff 'diff/{name}.png'
    equal "$(results r.json)" "deep/green:ok red:different"
    near "$(jq '.jobs[1].psnr' r.json)" 18.75 0.01 # 10 log10(3 x 255^2 / 51^2)
    equal "$(probe diff/red.png width)" 4
    equal "$(pixel golden/red.png 0 0)" "255 0 0 255"
}

@test "reports survive any name and message" {
    local name='<b>&"x'\''?é 100%'
    mv s/red.frag "s/$name.frag"
    shader $'s/bad\xff\x01.frag' 'c = oops; // </pre><script>]]>'
    run -1 shadervid batch s -s 2 -o 'out/{name}.png' --report r.json --report r.xml --report pages/r.html
    equal "$(jq -r '.jobs[0].name' r.json)" "$name"
    python3 - "$name" << 'END'
import html.parser, os, sys, urllib.parse, xml.etree.ElementTree as tree
suite = tree.parse("r.xml").find("testsuite")
assert (suite.get("tests"), suite.get("failures")) == ("3", "1")
assert suite[0].get("name") == sys.argv[1]
assert "</pre><script>]]>" in suite[1].find("failure").text

tags, pictures = set(), []
class Page(html.parser.HTMLParser):
    def handle_starttag(self, tag, attributes):
        tags.add(tag)
        if tag == "img":
            pictures.append(urllib.parse.unquote(urllib.parse.urlsplit(dict(attributes)["src"]).path))
Page().feed(open("pages/r.html", encoding="utf-8").read())
assert not tags & {"b", "script"}
assert pictures == [f"../out/{sys.argv[1]}.png", "../out/deep/green.png"], pictures
assert all(os.path.exists("pages/" + picture) for picture in pictures)
END
}

@test "a report that cannot be written is exit 5" {
    refuses 5 "cannot write s/red.frag/r.json" batch s -s 2 -o '{name}.png' --report s/red.frag/r.json
}

@test "neither a report nor --depfile replaces a shader" {
    echo '{"renderpass": []}' > s/export.json
    before=$(cksum s/*.*)
    refuses 2 "s/red.frag is an input" batch s -s 2 -o '{name}.png' --depfile ./s/red.frag
    refuses 2 "s/export.json is an input" batch s -s 2 -o '{name}.png' --report s/export.json
    equal "$(cksum s/*.*)" "$before"
    for _ in 1 2; do shadervid batch -q s/deep -s 2 -o '{name}.png' --report s/deep/r.json; done
}

@test "nor do they replace an include, a texture or a reference" {
    echo 'const float level = 1.0;' > level.xml
    shadervid -q s/red.frag -s 2 -o picture.png
    shadervid batch -q s/red.frag -s 2 -o 'first/{name}.png'
    shader a.frag '#include "level.xml"
        c = level * texture(iChannel0, p);'
    before=$(cksum level.xml picture.png first/red.png)
    local job=(batch a.frag -s 2 -t iChannel0=picture.png -o '{name}.png')
    refuses 2 "level.xml is an input" "${job[@]}" --report level.xml --report other.json
    refuses 2 "./picture.png is an input" "${job[@]}" --depfile ./picture.png
    refuses 2 "first/red.png is an input" batch s/red.frag -s 2 -o '{name}.png' --expect 'first/{name}.png' --depfile first/red.png
    equal "$(cksum level.xml picture.png first/red.png)" "$before"
    equal "$(jq -r '.jobs[].result' other.json)" "not run"
    [ ! -e a.png ]
}

@test "with --depfile, make knows which outputs are stale" {
    echo 'const float level = 1.0;' > 's/my level.glsl'
    shader s/red.frag '#include "my level.glsl"
        c = vec4(level);'
    touch -d '1 hour ago' s/*.* s/deep/*
    shadervid batch -q s -s 2 -o 'out/{name}.png' --depfile deps
    printf 'include deps\nout/%%.png:\n\t@echo $@\n' > Makefile
    stale() { MAKEFLAGS='' make -s out/red.png out/deep/green.png; }
    empty "$(stale)"
    touch -d '1 hour' 's/my level.glsl'
    equal "$(stale 2> /dev/null)" out/red.png
}

@test "--confine refuses a shader that is a link out of the folder" {
    shader secret.frag 'c = private_words;'
    ln -s ../secret.frag s/link.frag
    run -1 shadervid batch s -s 2 -o 'out/{name}.png' --confine s --report r.json
    says "outside the --confine folder"
    [[ $output != *private_words* ]]
    equal "$(results r.json)" "deep/green:ok link:failed red:ok"
}

@test "JSON progress has an object for each job" {
    shadervid batch s -s 2 -o '{name}.png' -j 1 --progress json 2> events
    equal "$(jq -r 'select(.event == "job") | .outputs[0]' events | xargs)" "deep/green.png red.png"
    equal "$(tail -1 events | jq -c '[.event, .passed, .failed]')" '["summary",2,0]'
}

@test "no job writes what another reads or writes, however it is spelled" {
    shadervid -q s/red.frag -s 2 --frames 0-1 -o 'pictures/%d.png'
    cp pictures/0.png s/red.png
    ln -s s link
    shader s/floor.frag '#pragma shadervid -t iChannel0=red.png
        c = texture(iChannel0, p);'
    cp s/red.frag s/red1.frag
    before=$(find . -type f -exec cksum {} + | sort)
    local job=(batch s -s 2)
    refuses 2 "s/red.png is an input of s/floor.frag, so it cannot be an output of s/red.frag" "${job[@]}" -o 'link/{name}.png'
    refuses 2 "s/red.png is an input" "${job[@]}" -o 'o/{name}.png' --expect 'g/{name}.png' --diff 'new/../s/{name}.png'
    refuses 2 "s/red.frag and s/red1.frag would both write o/red10.png" "${job[@]}" --frames 0-10 -o 'o/{name}%d.png'
    refuses 2 "o/red.json is an output of s/red.frag" "${job[@]}" --format png -o 'o/{name}.json' --report o/red.json
    refuses 2 "named twice" "${job[@]}" -o 'o/{name}.png' --report r.json --depfile ./r.json
    refuses 2 "is an input" batch s/red.frag -s 2 --frames 0-1 -o 'o/%d.png' --expect pictures --diff pictures/1.png
    refuses 2 "red/00000.png" batch s/red.frag -s 2 -o 'g/{name}/#####.png' --expect 'g/{name}/'
    echo 'a slip {' >> s/floor.frag
    refuses 2 "s/red.png is an input" "${job[@]}" -o 's/{name}.png'
    sed -i '$d' s/floor.frag
    equal "$(find . -type f -exec cksum {} + | sort)" "$before"
}

@test "a shader with a slip in it keeps its pictures, however it names them" {
    mkdir b
    cp s/red.frag 'b/my red.frag'
    cp s/red.frag b/red.frag
    echo old | tee 'b/my red.png' b/red.png > b/broken.png
    echo '#pragma shadervid -t iChannel0=b/red.png' > buffer.glsl
    for text in 'uniform sampler2D logo; // red.png?repeat=true' \
        '/*{"IMPORTED": {"a": {"PATH": "my red.png"}}}*/' \
        '#pragma shadervid --sizee 3 -t iChannel0=red.png,flip=no' \
        '#pragma shadervid --then ../buffer.glsl' \
        '{"renderpass": [{"inputs": [{"src": "/media/a/red.png"}],'; do
        printf '%s\nvoid main() { a slip }\n' "$text" > b/broken.frag
        refuses 2 "red.png is an input of b/broken.frag" batch b -s 2 -o 'b/{name}.png'
    done
    equal "$(cat b/*.png | xargs)" "old old old"
    echo 'void main() { a slip } // shadervid broken.frag -o broken.png' > b/broken.frag
    refuses 1 "2 passed, 1 failed" batch b -s 2 -o 'b/{name}.png'
}

@test "--no-clobber keeps reports, rules and differences too" {
    local job=(batch s/red.frag -s 2 -n -o 'out/{name}.png')
    shadervid -q s/deep/green.frag -s 2 -o want.png
    echo old | tee r.json a.d > diff.png
    refuses 5 "r.json exists" "${job[@]}" --report r.json
    refuses 5 "a.d exists" "${job[@]}" --depfile a.d
    refuses 1 "diff.png exists" "${job[@]}" --expect want.png --diff diff.png
    refuses 5 "diff.png exists" compare want.png want.png -n --diff diff.png
    refuses 5 "a.d exists" s/red.frag -s 2 -n -o out/a.png --depfile a.d
    equal "$(cat r.json a.d diff.png | xargs) $(files)" "old old old a.d diff.png r.json s/deep/green.frag s/red.frag want.png"
    for _ in 1 2; do shadervid -q s/red.frag -s 2 -n --resume -o a.png --depfile new.d; done
}

@test "a batch names its default outputs as a single render does" {
    sed -i '1i #pragma shadervid --alpha' s/red.frag
    mkdir alone together
    for k in 1 2; do
        job=(-q -s 16 --threads 1 --frames 0-1 --shard "$k/2")
        (cd alone && shadervid "${job[@]}" ../s/red.frag && shadervid "${job[@]}" ../s/deep/green.frag)
        (cd together && shadervid batch "${job[@]}" ../s/red.frag ../s/deep/green.frag)
    done
    equal "$(cd together && files)" "green.1.mp4 green.2.mp4 red.1.mov red.2.mov"
    diff -r alone together
}
