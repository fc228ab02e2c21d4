#!/usr/bin/env bats
# --transfer pq and hlg, against the formulas of BT.2100.
load helpers

prepare() {
    shader a.frag 'int i = int(p.x) / 8; c = vec4(i == 4 ? vec3(1, 0, 0) : vec3(float[](.5, 1., 1.8, 99.)[i]), 1);'
}

# expected TRANSFER: Y, Cb and Cr of each of the five bars, in 10 bits.
expected() {
    python3 - "$1" <<'END'
import math, sys
def light(v): return 203 * ((v + .055) / 1.055) ** 2.4
def luma(c): return .2627 * c[0] + .6780 * c[1] + .0593 * c[2]
def pq(c):
    return [((.8359375 + 18.8515625 * y) / (1 + 18.6875 * y)) ** 78.84375
            for y in [(v / 1e4) ** .1593017578125 for v in c]]
def hlg(c):
    return [math.sqrt(3 * e) if e <= 1 / 12 else .17883277 * math.log(12 * e - .28466892) + .55991073
            for e in [v / 1e3 * (luma(c) / 1e3) ** (-.2 / 1.2) for v in c]]
for nits in [[light(v)] * 3 for v in (.5, 1, 1.8, 99)] + [[203 * v for v in (.6274, .0691, .0164)]]:
    c = [min(v, 1) for v in {"pq": pq, "hlg": hlg}[sys.argv[1]](nits)]
    y = luma(c)
    print(64 + 876 * y, 512 + 896 * (c[2] - y) / 1.8814, 512 + 896 * (c[0] - y) / 1.4746)
END
}

bars() {
    ffmpeg -v error -i "$1" -frames:v 1 -pix_fmt yuv444p10le -f rawvideo - | od -An -v -tu2 -w80 |
        awk 'NR % 8 == 1 { for (i = 0; i < 5; i++) bar[i] = bar[i] " " $(8 * i + 5) }
             END { print bar[0], bar[1], bar[2], bar[3], bar[4] }'
}

@test "PQ and HLG put white at 203 nits, and keep what is brighter" {
    for transfer in pq hlg; do
        shadervid -q --strict a.frag -s 40x8 --frames 0 --transfer "$transfer" --codec ffv1 \
            --pix-fmt yuv444p10le -o a.mkv
        near "$(bars a.mkv)" "$(expected "$transfer" | xargs)" 1
    done
}

@test "HDR video is 10-bit BT.2020 and says so, and a picture beside it stays sRGB" {
    shadervid -q --strict a.frag -s 40x32 --frames 0 --transfer pq -o a.mp4 -o a.webm -o a.png
    tags=codec_name,pix_fmt,color_space,color_transfer,color_primaries
    equal "$(probe a.mp4 "$tags")" hevc,yuv420p10le,bt2020nc,smpte2084,bt2020
    equal "$(probe a.webm "$tags")" vp9,yuv420p10le,bt2020nc,smpte2084,bt2020
    near "$(pixel a.png 0 0)" "128 128 128 255" 1
}

@test "HDR is refused where it cannot be had, and its shards do not join others" {
    refuses 2 "no output is one" a.frag --transfer pq -o a.gif
    refuses 2 "HDR needs 10 bits" a.frag --transfer hlg --pix-fmt yuv420p -o a.mp4
    shadervid -q a.frag -s 40x8 --frames 0-1 --codec ffv1 --transfer pq --shard 1/2 -o 1.mkv
    shadervid -q a.frag -s 40x8 --frames 0-1 --codec ffv1 --transfer hlg --shard 2/2 -o 2.mkv
    refuses 4 "job" join 1.mkv 2.mkv -o a.mkv
}
