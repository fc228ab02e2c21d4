#!/usr/bin/env bats
# Each sample does what its comments say, through its own pragmas.
load helpers

SAMPLES=$ROOT/samples

# hashes SAMPLE ARGS...: the hash of each frame, a line each.
hashes() {
    shadervid -q --strict "$SAMPLES/$1.frag" -s 96x54 --format hash "${@:2}" | awk '{ print $2 }'
}

# loops SAMPLE FRAMES: at 10 fps that many frames bring back the first, and half as many do not.
loops() {
    shadervid -q "$SAMPLES/$1.frag" -s 96x54 -r 10 --frames "0,$(($2 / 2)),$2" -o %d.png
    shadervid compare 0.png "$2.png"
    run -1 shadervid compare 0.png "$(($2 / 2)).png"
}

@test "rick loops" {
    equal "$(hashes rick -r 2 | sort -u | wc -l)" 8
    loops rick 40
}

@test "rick blinks" {
    # The whites of his eyes are all that is so warm a white, in the upper half of the picture.
    whites() {
        raw "$SAMPLES/rick.frag" -s 96x54 --start "$1" | xargs -n $((4 * 96 * 27)) |
            awk 'NR == 1 { print gsub(/255 252 245 255/, "") }'
    }
    [ "$(whites 1)" -gt 30 ]
    [ "$(whites 1.5)" -lt 5 ]
}

@test "the doodle holds still between snaps" {
    equal "$(hashes doodle --frames 0-39 | uniq -c | awk '{ print $1 }' | xargs)" "10 10 10 10"
    equal "$(hashes doodle --frames 0-39 -u shake=0 | uniq | wc -l)" 1
}

@test "the blob falls, squashes and bounces, keeps its area and stays above the floor" {
    python3 "$BATS_TEST_DIRNAME/sample_checks.py" blob
}

@test "the blob is drawn where its masses start" {
    # Its centre is (-0.9, 0.5) and its radius 0.42. The jelly is green, and the room is red.
    shadervid -q --strict "$SAMPLES/blob.frag" -s 160x80 -o blob.png
    for place in "44 34 1" "30 20 1" "58 20 1" "44 39 0" "25 20 0" "63 20 0" "44 1 0"; do
        read -r x y inside <<< "$place"
        read -r red green _ <<< "$(pixel blob.png "$x" "$y")"
        equal "$x $y $((green > red))" "$x $y $inside"
    done
}

@test "the snake's links keep their length, its joints their limit, and it catches apples" {
    python3 "$BATS_TEST_DIRNAME/sample_checks.py" snake
}

@test "the snake's skin lies on its chain" {
    # The head starts at (-0.6, -0.3), and the apple at (0.9, 0.4).
    shadervid -q --strict "$SAMPLES/snake.frag" -s 320x200 -o snake.png
    near "$(pixel snake.png 99 130)" "255 197 61 255" 1
    near "$(pixel snake.png 251 61)" "242 69 74 255" 1
}

@test "breathe loops" {
    loops breathe 60
}

@test "each pass of breathe moves by its own uniform" {
    still=(--frames "0,50" -u depth=0 -u hair:bounce=0 -u wind:strength=0)
    equal "$(hashes breathe "${still[@]}" | uniq | wc -l)" 1
    for moving in depth hair:bounce wind:strength; do
        equal "$(hashes breathe "${still[@]}" -u "$moving=0.05" | uniq | wc -l)" 2
    done
}

@test "spectrum carries its tune, or all of another song" {
    shadervid -q --strict "$SAMPLES/spectrum.frag" -s 32x18 -r 5
    equal "$(probe spectrum.mp4 nb_read_frames)" 35
    near "$(ffprobe -v error -select_streams a -show_entries stream=duration -of csv=p=0 spectrum.mp4)" 7 0.1
    ffmpeg -v error -f lavfi -i sine=d=9 song.wav
    equal "$(hashes spectrum -r 1 -t music=song.wav | wc -l)" 9
}

@test "spectrum raises the bars at the top for a hum, and at the bottom for a hiss" {
    ffmpeg -v error -f lavfi -i sine=80:d=1 low.wav
    ffmpeg -v error -f lavfi -i anoisesrc=d=1:seed=1,highpass=5000,highpass=5000 high.wav
    for name in low high; do
        shadervid -q "$SAMPLES/spectrum.frag" -t "music=$name.wav" -s 200 --time 0.5 -o "$name.png"
    done
    # brightness FILE Y: the sum of a strip, which only a raised bar can reach.
    brightness() {
        ffmpeg -v error -i "$1" -vf "crop=40:10:80:$2,format=gray" -f rawvideo - | bytes |
            awk '{ for (i = 1; i <= NF; i++) sum += $i; print sum }'
    }
    [ "$(brightness low.png 35)" -gt $((3 * $(brightness low.png 155) / 2)) ]
    [ "$(brightness high.png 155)" -gt $((5 * $(brightness high.png 35) / 4)) ]
}

@test "the gimbal loops, and its lamp is brighter than white" {
    loops gimbal 80
    red=$(shadervid -q --strict "$SAMPLES/gimbal.frag" -s 9 --frames 0 --depth 32 --format raw |
        od -An -tf4 -j $((16 * 40)) -N4)
    near "$red" 1.9 0.6
}

@test "halftone prints footage in dots whose area follows its tone" {
    ffmpeg -v error -f lavfi -i 'color=white:s=96x48:r=5:d=0.4,format=rgb24,drawbox=48:0:48:48:0xffff80:fill' -c:v png clip.mkv
    shadervid -q --strict "$SAMPLES/halftone.frag" clip.mkv -u dots=6 -o a.apng
    equal "$(probe a.apng width,nb_read_frames)" 96,2
    # blue X: the least and the mean in a square. Paper has 224, and yellow ink leaves 11 of it.
    blue() {
        ffmpeg -v error -i a.apng -frames:v 1 -vf "crop=40:40:$1:4,extractplanes=b" -f rawvideo - | bytes |
            awk '{ low = 255; for (i = 1; i <= NF; i++) { sum += $i; if ($i < low) low = $i }; print low, sum / NF }'
    }
    near "$(blue 0)" "224 224" 6
    near "$(blue 56)" "11 118" 12
    shader copy.frag 'c = texelFetch(iChannel0, ivec2(p), 0);'
    shadervid -q --strict copy.frag clip.mkv --then "$SAMPLES/halftone.frag" -u dots=6 -o chained.apng
    shadervid compare chained.apng a.apng
}

@test "burn opens from the middle, on its own pictures or on a reel" {
    for colour in blue lime; do ffmpeg -v error -f lavfi -i "color=$colour:s=8x8,format=rgb24" -frames:v 1 "$colour.png"; done
    shadervid -q --strict "$SAMPLES/burn.frag" blue.png lime.png --hold 1 --overlap 1 -s 64 --time 0.45 -o a.png
    near "$(pixel a.png 32 32) $(pixel a.png 0 0)" "0 255 0 255 0 0 255 255" 2
    refuses 2 "give --hold or --overlap" "$SAMPLES/burn.frag" blue.png lime.png blue.png
    equal "$(hashes burn -r 1 -d 3 | sort -u | wc -l)" 3
}

@test "the title comes and goes on a clear ground, at any length" {
    # For each frame, the greatest alpha, and the alpha of its corner.
    equal "$(shadervid -q --strict "$SAMPLES/title.frag" -s 64x36 -d 6 -r 10 --frames 0,45,last --format raw |
        bytes | in_rows $((4 * 64 * 36)) |
        awk '{ most = 0; for (i = 4; i <= NF; i += 4) if ($i > most) most = $i; print most, $4 }' | xargs)" "0 0 255 0 0 0"
}

@test "an upright frame keeps the subject whole" {
    # The snake's field is turned, so that its head at (-0.6, -0.3) comes to (0.3, -0.6) / 1.85.
    shadervid -q --strict "$SAMPLES/snake.frag" -s 208x370 -o snake.png
    near "$(pixel snake.png 134 246)" "255 197 61 255" 1
    # The jelly starts at x = -0.9, outside a frame that did not follow it.
    shadervid -q --strict "$SAMPLES/blob.frag" -s 45x80 -o blob.png
    for place in "19 33 1" "2 26 0" "42 26 0"; do
        read -r x y inside <<< "$place"
        read -r red green _ <<< "$(pixel blob.png "$x" "$y")"
        equal "$x $y $((green > red))" "$x $y $inside"
    done
}
