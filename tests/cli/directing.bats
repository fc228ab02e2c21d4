#!/usr/bin/env bats
# Fades, filters and reels on each device, in parts, and in memory. tests/unit/directing.c has the sums.
load helpers

prepare() {
    shader state.frag '#pragma shadervid -t iChannel0=self
        c = fract(texelFetch(iChannel0, ivec2(p), 0) + vec4(p / 99., iTime / 9., 0));'
    shader view.frag '#pragma shadervid -t iChannel0=state.frag
        c = texture(iChannel0, p / iResolution.xy) * step(p.y, p.x * .7);'
    shader trails.frag '#pragma shadervid -t iChannel1=self
        c = mix(textureLod(iChannel0, p / iResolution.xy, 1.), texelFetch(iChannel1, ivec2(p), 0), .5);'
    echo 'vec4 transition(vec2 p) { return mix(getFromColor(p), getToColor(p), progress); }' > mix.glsl
    ALL=(view.frag -s 16x8 -r 4 --loop 2 --crossfade 1 --sim-fps 7 --warmup 0.5 --fade-out 0.5)
}

decoded() {
    ffmpeg -v error -i "$1" -f framemd5 - | grep '^0,' | cut -d, -f6 | xargs
}

@test "every device gives a directed film the same pictures" {
    for more in --samples=1 --then=trails.frag; do
        want=$(shadervid -q "${ALL[@]}" "$more" --format raw | bytes)
        [ "$(tr ' ' '\n' <<< "$want" | sort -u | wc -l)" -gt 50 ]
        for pipeline in cpu gpu; do
            near "$(shadervid -q "${ALL[@]}" "$more" --device cpu --pipeline $pipeline --format raw | bytes)" "$want" 1
        done
    done
}

@test "a filter that copies changes no pixel, in any band or tile" {
    shader copy.frag 'c = texelFetch(iChannel0, ivec2(p), 0);'
    shader lines.frag 'c = vec4(step(p.y, p.x * 9.7), p.y / 512., p.x / 32., .5);'
    common=(lines.frag -s 30x300 --samples 2 --sampling full --alpha --frames 0)
    shadervid -q "${common[@]}" -o plain.png
    shadervid -q "${common[@]}" --then copy.frag --tile 20 -o copied.png
    equal "$(pixel copied.png 24 299)" "255 0 195 128"
    equal "$(decoded copied.png)" "$(decoded plain.png)"
}

@test "a filter keeps values above 1 for a float output" {
    shader bright.frag 'c = vec4(3);'
    shader half.frag 'c = texture(iChannel0, vec2(.5)) / 2.;'
    shadervid -q bright.frag -s 2 --then half.frag --then half.frag -o a.exr -o a.png
    equal "$(pixel a.png 0 0)" "64 64 64 255"
    near "$(ffmpeg -v error -i a.exr -f rawvideo -pix_fmt gbrpf32le - | od -An -tf4 -N4)" 0.75 0
}

@test "shards and a resumed run give the whole film's frames" {
    ffmpeg -v error -f lavfi -i testsrc=s=16x8:r=4:d=1 -f lavfi -i sine=d=1 -c:v ffv1 -c:a flac clip.mkv
    shadervid -q view.frag -s 9x9 --time 1 -o still.png
    reel=(mix.glsl clip.mkv still.png clip.mkv --hold 1 --overlap 0.5 --fade-in 1)
    for job in "${ALL[*]} --then trails.frag" "${reel[*]}" "view.frag -s 16x8 -r 4 -d 2 --accumulate 3"; do
        read -ra words <<< "-q $job"
        rm -rf frames
        shadervid "${words[@]}" --codec ffv1 -o whole.mkv -o whole/
        for k in 1 2; do shadervid "${words[@]}" --codec ffv1 --shard $k/2 -o part$k.mkv; done
        shadervid -q join part1.mkv part2.mkv -o joined.mkv
        equal "$(decoded joined.mkv)" "$(decoded whole.mkv)"
        shadervid "${words[@]}" --resume --frames 0-2,5 -o frames/
        shadervid "${words[@]}" --resume -o frames/
        equal "$(cat frames/*.png | cksum)" "$(cat whole/*.png | cksum)"
    done
}

@test "make renders a reel again when its folder gains a picture" {
    mkdir photos
    cp "$ROOT/docs/images/blob.png" photos/1.png
    touch -d '1 minute ago' photos photos/1.png mix.glsl
    printf 'a.hash:\n\tshadervid -q mix.glsl photos --hold 1 -s 2 -r 1 -o a.hash --depfile a.d\n-include a.d\n' > Makefile
    export MAKEFLAGS=
    make -s
    touch -d '30 seconds ago' a.hash
    make -q
    cp -p photos/1.png photos/2.png
    run -1 make -q
}

@test "a reel's memory does not grow with its pictures" {
    mkdir few many
    shadervid -q view.frag -s 512 -o few/1.png
    for i in 2 3; do ln few/1.png "few/$i.png"; done
    for i in $(seq 40); do ln few/1.png "many/$i.png"; done
    for folder in few many; do
        ASAN_OPTIONS=${ASAN_OPTIONS:-}:quarantine_size_mb=0 /usr/bin/time -f %M -o $folder.kb \
            shadervid -q mix.glsl $folder --device reference --hold 1 --overlap 0 -r 1 -s 4 -o $folder.raw
    done
    equal "$(stat -c %s many.raw)" $((40 * 4 * 4 * 4))
    # The 37 more would take 37 MB.
    [ "$(cat many.kb)" -lt $(($(cat few.kb) + 10000)) ]
}
