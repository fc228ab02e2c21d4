#!/usr/bin/env bats
# --max-size and --colors.
load helpers

prepare() {
    shader a.frag 'vec2 u = p / 9. + iTime; c = vec4(.5 + .5 * sin(u.xyx * vec3(1, 2, 3) + 2. * sin(u.yxy * 1.7 + iTime * 3.)), 1);'
    FILM=(a.frag -s 96x54 -r 25 -d 0.4 --threads 1)
}

# lands FILE LIMIT: within 15% under it.
lands() {
    near "$(wc -c < "$1")" $(($2 * 925 / 1000)) $(($2 * 75 / 1000))
}

psnr() {
    ffmpeg -i "$1" -i film.mkv -lavfi '[0]format=gbrp[a];[1]format=gbrp[b];[a][b]psnr' -f null - 2>&1 |
        sed -n 's/.*average:\([0-9]*\)\.\([0-9]\).*/\1\2/p'
}

@test "each format lands just under its limit, from one shading, and says what it chose" {
    shadervid "${FILM[@]}" --progress json --max-size 30k --max-size mp4:5k --max-size webm:5kB \
        --max-size webp:8k --max-size apng:70k -o a.gif -o a.mp4 -o a.webm -o a.webp -o a.apng 2> events
    lands a.gif 30000
    lands a.mp4 5000
    lands a.webm 5000
    lands a.webp 8000
    lands a.apng 70000
    equal "$(for file in a.gif a.mp4 a.webm a.apng; do probe "$file" nb_read_frames; done | xargs)" "10 10 10 10"
    equal "$(jq -rs 'map(select(.stage == "rendering").total) | unique[]' events)" 10
    equal "$(jq -rs 'map(select(.stage == "fitting").total) | max' events)" 10
    equal "$(grep -c 'max-size chose ' events)" 5
}

@test "quality gives way first, and beats palettegen's at the same size" {
    shadervid -q "${FILM[@]}" --codec ffv1 -o film.mkv
    ffmpeg -v error -i film.mkv -vf 'split[a][b];[a]palettegen[p];[b][p]paletteuse=none' theirs.gif
    shadervid -q "${FILM[@]}" --max-size "$(wc -c < theirs.gif)" -o a.gif
    equal "$(probe a.gif width,height,nb_read_frames)" 96,54,10
    [ "$(psnr a.gif)" -gt "$(psnr theirs.gif)" ]
}

@test "then size and rate give way, and the length and the alpha stay" {
    sed -i 's/, 1);/, p.x < iResolution.x * .75);/' a.frag
    shadervid -q "${FILM[@]}" -r 50 -d 0.42 --alpha --max-size 8k -o a.gif
    lands a.gif 8000
    IFS=, read -r width frames <<< "$(probe a.gif width,nb_read_frames)"
    [ "$width" -lt 96 ]
    [ "$frames" -lt 21 ]
    near "$(ffprobe -v error -show_entries format=duration -of csv=p=0 a.gif)" 0.42 0.001
    equal "$(pixel a.gif 1 1 3 | cut -d' ' -f4) $(pixel a.gif $((width - 1)) 1 3 | cut -d' ' -f4)" "255 0"
}

@test "the sound counts, and gives way too" {
    ffmpeg -v error -f lavfi -i anoisesrc=d=1:seed=1 noise.wav
    shadervid -q "${FILM[@]}" --audio noise.wav --max-size 9k -o a.mp4
    lands a.mp4 9000
    near "$(ffprobe -v error -select_streams a -show_entries stream=duration -of csv=p=0 a.mp4)" 0.4 0.03
}

@test "the room that a plain picture leaves goes to the sound" {
    shader flat.frag 'c = vec4(.5);'
    ffmpeg -v error -f lavfi -i anoisesrc=d=2:seed=1 noise.wav
    shadervid -q flat.frag -s 16 -r 2 -d 2 --audio noise.wav --max-size 27k -o a.mp4
    lands a.mp4 27000
}

@test "--crf caps the quality, which is then the plain film's" {
    shadervid -q "${FILM[@]}" --crf 30 -o plain.mp4
    shadervid -q "${FILM[@]}" --crf 30 --max-size 1M --format mp4 -o - | cmp - plain.mp4
}

@test "VP8 reaches its best quality where there is room" {
    refuses 0 "CRF 1" "${FILM[@]}" --codec vp8 --max-size 1M -o a.webm
    equal "$(probe a.webm codec_name,nb_read_frames)" vp8,10
}

@test "a full-range pixel format keeps its colours through the wait on disk" {
    shader flat.frag 'c = vec4(200, 100, 50, 255) / 255.;'
    shadervid -q flat.frag -s 16 -d 0.05 --pix-fmt yuvj420p --max-size 1M -o a.mp4
    near "$(pixel a.mp4 8 8)" "200 100 50 255" 2
}

@test "a file that cannot fit is not written, and what cannot be fitted is refused" {
    echo old > a.gif
    refuses 5 "a.gif cannot fit in 300 bytes" "${FILM[@]}" --max-size 300 -o a.gif
    refuses 5 "a.mp4 cannot fit" "${FILM[@]}" --max-size 300 -o a.mp4
    equal "$(entries) $(cat a.gif)" "a.frag a.gif old"
    refuses 2 "ffv1 cannot be fitted" a.frag --max-size 1M --codec ffv1 -o a.mkv
    refuses 2 "cannot go with --shard" a.frag --max-size 1M --shard 1/2
    refuses 2 "as bytes" a.frag --max-size 1,5M
}

@test "--colors gives a GIF that many" {
    for count in 2 16; do
        shadervid -q "${FILM[@]}" --colors "$count" -o a.gif
        equal "$(ffmpeg -v error -i a.gif -pix_fmt rgba -f rawvideo - | od -An -v -tx4 -w4 | sort -u | wc -l)" "$count"
    done
    refuses 2 "--colors is for gif" a.frag --colors 16 -o a.mp4
}
