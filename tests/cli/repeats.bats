#!/usr/bin/env bats
# A pass that reads the same as the last time is not drawn again, and no pixel shows it.
load helpers

# saved ARGS...: how many draws -v says were saved.
saved() {
    shadervid -v --format null "$@" 2>&1 | sed -n 's/.*repeats: \([0-9]*\) .*/\1/p'
}

@test "a picture that does not move is drawn twice, in any bands and on any device" {
    shader still.frag 'c = vec4(floor(p) / 255., 0, 1);'
    for device in auto cpu; do
        job=(still.frag -s 2x130 --tile 64 --frames 0-4 --device "$device")
        equal "$(saved "${job[@]}")" 3
        equal "$(raw "${job[@]}" | in_rows 1040 | uniq -c | xargs)" \
            "5 $(for y in {129..0}; do echo "0 $y 0 255 1 $y 0 255"; done | xargs)"
    done
}

@test "a picture is drawn again whenever a value or a texture changes" {
    printf '\x0a\0\0\x14\0\0' | ffmpeg -v error -f rawvideo -pix_fmt rgb24 -s 1x1 -r 1 -i - -c:v png two.mkv
    echo 'uniform float k; uniform sampler2D clip;
        void mainImage(out vec4 c, vec2 p) { c = vec4(texture(clip, p).r, k / 255., 0, 1); }' > both.frag
    printf 'time,k\n0,1\n1.5,1\n1.75,2\n' > k.csv
    job=(both.frag -t clip=two.mkv --keys k.csv -s 1 -r 4 --frames 0-7)
    equal "$(raw "${job[@]}" | in_rows 4 | cut -d ' ' -f 1,2 | xargs)" "10 1 10 1 10 1 10 1 20 1 20 1 20 1 20 2"
    equal "$(saved "${job[@]}")" 3
}

@test "a buffer that does not move is drawn once, and one that reads itself always" {
    shader table.frag 'c = vec4(7);'
    echo '#pragma shadervid -t table=table.frag -t last=self
        void mainImage(out vec4 c, vec2 p) { c = texture(last, p) + texture(table, p); }' > sum.frag
    echo '#pragma shadervid -t sum=sum.frag
        void mainImage(out vec4 c, vec2 p) { c = texture(sum, p) / 255.; }' > show.frag
    equal "$(raw show.frag -s 1 --frames 0-3 | in_rows 4 | cut -d ' ' -f 1 | xargs)" "7 14 21 28"
    equal "$(saved show.frag -s 1 --frames 0-3)" 3
}
