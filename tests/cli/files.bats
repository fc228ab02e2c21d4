#!/usr/bin/env bats
# How outputs reach the disk: whole or not at all, and never at another file's cost.
# shellcheck disable=SC2154 # bats sets status and output
load helpers

noise() {
    shader noise.frag 'c = vec4(fract(sin(dot(p + float(iFrame), vec2(12.9, 78.2)) + vec3(1, 2, 3)) * 437.5), 1);'
}

@test "a disk that fills at the header, the middle or the trailer leaves the old file" {
    noise
    mkdir out
    for format in mp4 webm gif png raw; do
        job=(-q noise.frag -s 96 -r 25 -d 0.4 -o "out/a.$format")
        shadervid "${job[@]}"
        size=$(stat -c %s "out/a.$format")
        echo old > "out/a.$format"
        for room in 8 $((size / 2)) $((size - 1)); do
            run -5 capped "$room" "${job[@]}"
            says "cannot write out/a.$format: File too large"
            equal "$(ls -A out) $(cat out/*)" "a.$format old"
        done
        rm out/*
    done
}

@test "when one output fails, no other takes its name" {
    noise
    run -5 shadervid noise.frag -s 32 -d 0.1 -o a.mp4 -o a.png -o /dev/full --format raw --depfile a.d
    says "No space left"
    equal "$(ls -A)" noise.frag
}

@test "a reader that leaves is exit 5" {
    noise
    run -5 bash -c 'set -o pipefail; shadervid -q noise.frag -s 256 -o - | head -c 10 > /dev/null'
    says "cannot write stdout"
}

@test "a pipe that nobody reads does not outlast --timeout" {
    noise
    mkfifo a.mkv
    refuses 7 "out of time" noise.frag -s 16 -o a.mkv --timeout 0.5
}

@test "two runs aimed at one file leave one of their films, whole" {
    noise
    shadervid -q noise.frag -s 64 --frames 0-29 -o a.mp4 &
    shadervid -q noise.frag -s 32 --frames 0-39 -o a.mp4
    wait $!
    [[ $(probe a.mp4 width,nb_read_frames) =~ ^(64,30|32,40)$ ]]
    equal "$(entries)" "a.mp4 noise.frag"
}

@test "names are taken as they are, and missing folders are made" {
    noise
    shadervid -q noise.frag -s 16 --frames 0-1 -o 'new dir/x/http:a %s %n %d.mp4' -o 'n/%s%n-%d.png'
    equal "$(probe 'new dir/x/http:a %s %n %d.mp4' nb_read_frames)" 2
    equal "$(echo n/*)" "n/%s%n-0.png n/%s%n-1.png"
}

@test "a symbolic link is followed, and a replaced file keeps its mode" {
    noise
    mkdir links
    ln -s ../real.png links/a.png
    shadervid -q noise.frag -s 8 -o links/a.png
    chmod 640 real.png
    shadervid -q noise.frag -s 4 -o links/a.png
    [ -L links/a.png ]
    equal "$(probe real.png width) $(stat -c %a real.png)" "4 640"
}

@test "--no-clobber refuses before any frame is written" {
    noise
    echo old | tee a.mp4 > 3.png
    refuses 5 "a.mp4 exists" noise.frag -s 16 -n -o a.mp4
    refuses 5 "3.png exists" noise.frag -s 16 -n -o %d.png --frames 0-4
    equal "$(entries) $(cat a.mp4 3.png | xargs)" "3.png a.mp4 noise.frag old old"
    shadervid -q noise.frag -s 16 -n -o %d.png --frames 4
    equal "$(probe 4.png width)" 16
}

@test "an input is never an output" {
    noise
    shadervid -q noise.frag -s 8 -o 2.png
    cp 2.png kept
    shader copy.frag 'c = texture(iChannel0, p);'
    refuses 2 "2.png is an input" copy.frag 2.png -o ./2.png
    refuses 2 "2.png is an input" copy.frag 2.png -o %d.png --frames 0-3
    refuses 2 "copy.frag is an input" copy.frag 2.png -o a.png --depfile copy.frag
    # shellcheck disable=SC2094 # that is the slip
    refuses 2 "2.png is an input" copy.frag - -o 2.png < 2.png
    cmp 2.png kept
}

@test "a place that cannot be written is exit 5" {
    noise
    mkdir a.mp4
    refuses 5 "Is a directory" noise.frag -s 16 -o a.mp4
    refuses 5 "Not a directory" noise.frag -s 16 -o noise.frag/%d.png
}

@test "--depfile lets make render only what changed" {
    echo 'const float level = .2;' > 'my #1.glsl'
    printf '#include "my #1.glsl"\nvec3 color_for_pixel(vec2 p, float t) { return vec3(level); }\n' > a.frag
    printf 'a.png:\n\tshadervid -q a.frag -s 4 -o a.png --depfile a.d\n-include a.d\n' > Makefile
    export MAKEFLAGS=
    make -s
    make -q
    touch -d yesterday a.png a.frag
    run -1 make -q
}

@test "when a later output cannot take its name, the earlier ones are as they were" {
    noise
    mkfifo gate.raw
    echo old | tee a.mp4 > a.d
    # The run waits at the pipe, with the other outputs open, until a folder stands in its way.
    shadervid -q noise.frag -s 256 --frames 0 -o a.mp4 -o new.png -o b.png -o gate.raw --depfile a.d 2> said &
    timeout "${PATIENCE:-60}" bash -c '{ mkdir b.png && cat > /dev/null; } < gate.raw'
    wait $! || echo "exit $?" >> said
    equal "$(cat said)" $'shadervid: error: cannot write b.png: Is a directory\nexit 5'
    equal "$(entries) $(cat a.mp4 a.d | xargs)" "a.d a.mp4 b.png gate.raw noise.frag said old old"
    rmdir b.png
    shadervid -q noise.frag -s 16 --frames 0 -o a.mp4 -o b.png --depfile a.d
    equal "$(entries) $(probe a.mp4 width)" "a.d a.mp4 b.png gate.raw noise.frag said 16"
}

@test "an output is the same bytes beside outputs of any other depth" {
    echo 'vec3 color_for_pixel(vec2 p, float t) { return vec3(length(p) < .6 ? 20. : 0., p + t); }' > a.frag
    job=(shadervid -q a.frag -s 32 --frames 0-1)
    names=(%d.png a.mp4 a.mov %d.exr)
    "${job[@]}" "${names[@]/#/-otogether/}" --codec mov:prores
    "${job[@]}" -o alone/%d.png -o alone/a.mp4
    "${job[@]}" -o alone/a.mov --codec prores
    "${job[@]}" -o alone/%d.exr
    diff -r alone together
}

@test "the files of a playlist are inputs: guarded, in the rule, and in the job's name" {
    noise
    shader copy.frag 'c = texture(iChannel0, p);'
    shadervid -q noise.frag -s 16 --frames 0-1 -o clip.mkv
    printf "ffconcat version 1.0\nfile 'clip.mkv'\n" > list.ffconcat
    refuses 2 "clip.mkv is an input" copy.frag list.ffconcat -o clip.mkv
    shadervid -q copy.frag list.ffconcat --resume -o a.png --depfile a.d
    grep -x 'clip.mkv:' a.d
    shadervid -q noise.frag -s 16 --frames 2-3 -o clip.mkv
    refuses 2 "different job" copy.frag list.ffconcat --resume -o a.png
}

@test "a job's own files may not clash, those that --resume keeps among them" {
    noise
    refuses 2 "two outputs go to 3.png" noise.frag -s 4 -o 3.png -o %d.png --frames 3
    refuses 2 "two outputs go to .a.png.resume" noise.frag -s 4 --resume -o a.png --depfile .a.png.resume
    refuses 2 "two outputs go to a.mp4.resume/lock" noise.frag -s 4 --resume -o a.mp4 --depfile a.mp4.resume/lock
    run -2 bash -c 'shadervid noise.frag -s 4 -o - >> noise.frag'
    says "noise.frag is an input"
    equal "$(entries)" noise.frag
}
