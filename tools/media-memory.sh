#!/bin/sh
# media-memory.sh SHADERVID: the peak memory of a render that plays all of a one-minute input, and
# of a ten-minute one. Prints the table in docs/media.md. Needs ffmpeg and GNU time.
set -eu
shadervid=$(realpath "$1")
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

echo 'void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p / 64.); }' > show.frag
ffmpeg -v error -f lavfi -i testsrc2=640x360:r=30:d=10 -f lavfi -i anoisesrc=d=10 \
    -preset ultrafast -g 60 piece.mp4 piece.mp3

peak() {
    ffmpeg -v error -stream_loop $(($2 * 6 - 1)) -i "piece.$1" -c copy "$2.$1"
    env time -f %M -o peak "$shadervid" -q show.frag "$2.$1" -s 64 -r 2 --format null
    echo "$(($(cat peak) / 1024)) MB"
}

echo "| Input | 1 minute | 10 minutes |"
echo "|---|---|---|"
echo "| H.264 in MP4, 640x360 at 30 fps, with AAC | $(peak mp4 1) | $(peak mp4 10) |"
echo "| MP3, as an audio texture | $(peak mp3 1) | $(peak mp3 10) |"
