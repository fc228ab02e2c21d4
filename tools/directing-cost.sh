#!/bin/sh
# directing-cost.sh SHADERVID: the peak memory of reels, the time that keys take, and where
# --max-size lands. Prints tables of docs/directing.md. Needs ffmpeg and GNU time.
set -eu
shadervid=$(realpath "$1")
samples=$(realpath "$(dirname "$0")/../samples")
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

echo 'vec4 transition(vec2 p) { return mix(getFromColor(p), getToColor(p), progress); }' > mix.glsl
echo 'uniform float a; void mainImage(out vec4 c, vec2 p) { c = vec4(a); }' > keyed.frag
ffmpeg -v error -f lavfi -i testsrc2=1920x1080 -frames:v 200 -q:v 4 %d.jpg
"$shadervid" -q mix.glsl 1.jpg 2.jpg --hold 2 -s 64 --frames 0 --format null # fills the cache

echo "| Photos in a reel | Peak memory |"
echo "|---|---|"
for count in 3 20 200; do
    # shellcheck disable=SC2046 # a word for each photo
    env time -f %M -o peak "$shadervid" -q mix.glsl $(seq -f %g.jpg $count) --hold 2 -s 64 -r 2 --format null
    echo "| $count | $(($(cat peak) / 1024)) MB |"
done

printf '\n| Keys | CPU time | Peak memory |\n|---|---|---|\n'
for count in 2 250000 500000 1000000; do
    # The rows are scrambled, so that they must be sorted.
    awk -v n=$count 'BEGIN { print "frame,a"; for (i = 0; i < n; i++) print i * 7919 % n ",0." i % 97 }' > keys.csv
    env time -f '%U %S %M' -o cost "$shadervid" -q keyed.frag --keys keys.csv -s 8 -d 10 --format null
    awk -v n=$count '{ printf "| %d | %.2f s | %d MB |\n", n, $1 + $2, $3 / 1024 }' cost
done

printf '\n| Film | GIF, 150k | WebP, 60k | APNG, 400k | MP4, 40k | WebM, 30k |\n|---|---|---|---|---|---|\n'
limits='gif:150 webp:60 apng:400 mp4:40 webm:30'
for name in gimbal rick burn spectrum; do
    set --
    for limit in $limits; do set -- "$@" --max-size "${limit}k" -o "a.${limit%:*}"; done
    "$shadervid" -q "$samples/$name.frag" -s 320x180 -r 20 -d 2 "$@"
    printf '| %s |' "$name"
    for limit in $limits; do printf ' %d%% |' $(($(wc -c < "a.${limit%:*}") / 10 / ${limit#*:})); done
    echo
done
