#!/usr/bin/env bats
# Every format, checked by decoding what was written.
# shellcheck disable=SC2154 # bats sets status and output
load helpers

# Frame n is the grey level 20 + 30 n.
counter() {
    shader count.frag 'c = vec4(vec3(20. + 30. * float(iFrame)) / 255., 1);'
}

# levels FILE: the grey of each frame.
levels() {
    ffmpeg -v error -i "$1" -vsync passthrough -vf format=rgb24,crop=1:1:0:0,format=gray -f rawvideo - | bytes
}

# planes FILE: the first frame's bytes, unconverted.
planes() {
    ffmpeg -v error -i "$1" -frames:v 1 -f rawvideo -
}

# patches FILE: the mean of the middle of each of eight bars, decoded by the file's own tags.
patches() {
    ffmpeg -v error -i "$1" -frames:v 1 -f rawvideo \
        -vf scale=flags=accurate_rnd+full_chroma_int,format=rgb24 - | python3 -c '
import sys
data = sys.stdin.buffer.read()
print(*(round(sum(data[(y * 256 + bar * 32 + x) * 3 + c] for y in range(32) for x in range(8, 24)) / 512)
        for bar in range(8) for c in range(3)))'
}

@test "the default video is H.264 4:2:0 with every colour tag, and its index first" {
    shader red.frag 'c = vec4(1, 0, 0, 1);'
    shadervid -q red.frag -s 64x48 -d 0.1
    equal "$(probe red.mp4 codec_name,pix_fmt,color_range,color_space,color_transfer,color_primaries,chroma_location)" \
        h264,yuv420p,tv,bt709,iec61966-2-1,bt709,left
    equal "$(planes red.mp4 | bytes | tr ' ' '\n' | uniq | xargs)" "63 102 240"
    equal "$(grep -a -o -E 'moov|mdat' red.mp4 | xargs)" "moov mdat"
    shadervid -q red.frag -s 64x48 -d 0.1 --transfer bt709
    equal "$(probe red.mp4 color_transfer)" bt709
}

@test "black and white are 16 and 235, or 64 and 940 at 10 bits" {
    shader two.frag 'c = vec4(vec3(step(2., p.x)), 1);'
    shadervid -q two.frag -s 4x2 --frames 0 -o 8.y4m
    shadervid -q two.frag -s 4x2 --frames 0 -o 10.y4m --depth 10
    equal "$(planes 8.y4m | bytes)" "16 16 235 235 16 16 235 235 128 128 128 128"
    equal "$(planes 10.y4m | od -An -v -tu2 | xargs)" "64 64 940 940 64 64 940 940 512 512 512 512"
}

@test "chroma is sited on the left pixel, on the fast path and the general one" {
    # One blue column at x = 2 weighs a half in the second chroma sample: 128 + 112 / 2.
    shader line.frag 'c = vec4(0, 0, floor(p.x) == 2., 1);'
    shadervid -q line.frag -s 6x2 --frames 0 -o even.y4m
    shadervid -q line.frag -s 6x1 --frames 0 -o odd.y4m
    equal "$(planes even.y4m | tail -c 6 | bytes)" "128 184 128 128 123 128"
    equal "$(planes odd.y4m | tail -c 6 | bytes)" "128 184 128 128 123 128"
}

@test "colour bars are within 3 levels in every format and codec" {
    shader bars.frag 'int b = int(p.x) / 32; c = vec4(.2 + .6 * vec3(b & 1, b >> 1 & 1, b >> 2), 1);'
    want=$(for b in 0 1 2 3 4 5 6 7; do for bit in 1 2 4; do echo $((b & bit ? 204 : 51)); done; done | xargs)
    bars=(shadervid -q bars.frag -s 256x32 --frames 0)
    "${bars[@]}" -o a.mp4 -o a.mov -o a.mkv -o a.webm -o a.gif -o a.webp -o a.apng -o a.png -o a.jpg
    "${bars[@]}" -o b.mp4 -o b.mov -o b.mkv -o b.webm \
        --codec mp4:hevc --codec mov:prores --codec mkv:ffv1 --codec webm:av1
    "${bars[@]}" -o c.mp4 -o c.mov -o c.mkv --codec mov:prores4444 --codec mkv:libx264rgb --pix-fmt mp4:yuv444p
    "${bars[@]}" -o d.mp4 -o d.webm --depth 10
    for file in [a-d].*; do
        echo "$file"
        near "$(patches "$file")" "$want" 3
    done
    equal "$(probe b.mp4 codec_tag_string) $(probe b.mov profile) $(probe c.mov profile)" "hvc1 HQ 4444"
    equal "$(probe b.mkv codec_name) $(probe b.webm codec_name) $(probe a.webm codec_name)" "ffv1 av1 vp9"
    equal "$(probe c.mp4 pix_fmt) $(probe d.mp4 pix_fmt)" "yuv444p yuv420p10le"
}

@test "one to seven frames all decode, and last exactly their time" {
    counter
    for n in 1 2 3 4 5 6 7; do
        shadervid -q count.frag -s 32 -r 30 -d "$n/30" -o a.mp4
        near "$(levels a.mp4)" "$(seq -s ' ' 20 30 $((30 * n - 10)))" 2
        near "$(probe a.mp4 duration)" "$(awk "BEGIN { print $n / 30 }")" 0.00001
    done
    shadervid -q count.frag -s 32 -r 25 --frames 0-1 -o a.mp4 --codec hevc
    near "$(levels a.mp4)" "20 50" 2
    equal "$(ffprobe -v error -show_entries packet=dts_time -of csv=p=0 a.mp4 | xargs)" "0.000000 0.040000"
}

@test "every timestamp is n / fps, in every container" {
    counter
    for rate in 30 30000/1001; do
        shadervid -q count.frag -s 32 -r $rate --frames 0-39 -o a.mp4 -o a.mov -o a.mkv -o a.webm -o a.apng
        for file in a.*; do
            near "$(ffprobe -v error -show_entries packet=pts_time -of default=nw=1:nk=1 "$file" | sort -g | xargs)" \
                "$(awk "BEGIN { for (n = 0; n < 40; n++) printf \"%f \", n / ($rate) }")" 0.00051
        done
    done
}

@test "a length that is no whole number of frames is rounded up" {
    counter
    for case in "1.45 24 35" "1.45 25 37" "1.45 50 73" "0.1 30 3"; do
        read -r length rate frames <<< "$case"
        shadervid -q count.frag -s 16 -d "$length" -r "$rate" -o a.mp4
        equal "$(probe a.mp4 nb_read_frames)" "$frames"
    done
}

@test "an odd size is padded with its edge for H.264, with a warning, and is exact elsewhere" {
    shader edge.frag 'c = vec4(vec3(p.x > 64. || p.y < 1.), 1);'
    run -0 shadervid edge.frag -s 65x49 --frames 0 -o a.mp4 -o a.png -o a.webm --crf 0
    says "padded from 65x49 to 66x50"
    equal "$(probe a.mp4 width,height) $(probe a.png width,height) $(probe a.webm width,height)" "66,50 65,49 65,49"
    near "$(pixel a.mp4 65 10) $(pixel a.mp4 10 49) $(pixel a.mp4 63 47)" "255 255 255 255 255 255 255 255 0 0 0 255" 1
    equal "$(pixel a.png 64 10) $(pixel a.png 63 47)" "255 255 255 255 0 0 0 255"
}

@test "--depth carries more levels, and --dither makes column means follow a ramp" {
    shader ramp.frag 'c = vec4(vec3(.08 + .08 * p.x / 256.), 1);'
    ramp=(shadervid -q ramp.frag -s 256x64 --frames 0)
    "${ramp[@]}" -o 8.y4m
    "${ramp[@]}" -o 10.y4m --depth 10
    near "$(planes 8.y4m | od -An -v -tu1 -w1 | sed -n 1,256p | uniq | wc -l)" $((219 * 8 / 100 + 1)) 1
    near "$(planes 10.y4m | od -An -v -tu2 -w2 | sed -n 1,256p | uniq | wc -l)" $((876 * 8 / 100 + 1)) 1
    "${ramp[@]}" -o a.y4m -o a.raw --dither
    "${ramp[@]}" -o tiled.raw --dither --tile 32
    cmp a.raw tiled.raw
    planes a.y4m | python3 -c '
import sys
luma, rgba = sys.stdin.buffer.read(), open("a.raw", "rb").read()
for x in range(256):
    value = .08 + .08 * (x + .5) / 256
    assert abs(sum(luma[x:256 * 64:256]) / 64 - (16 + 219 * value)) < .1, x
    assert abs(sum(rgba[4 * x::1024]) / 64 - 255 * value) < .1, x'
}

@test "16-bit PNG and FFV1 are exact, and EXR keeps values outside 0 to 1" {
    shader deep.frag 'c = vec4(1234. / 65535., 2.5, -.25, 1);'
    shadervid -q deep.frag -s 16 --frames 0 --depth 16 -o a.png -o a.mkv -o half.exr --codec ffv1
    for file in a.png a.mkv; do
        equal "$(ffmpeg -v error -i $file -vf format=rgb48le,crop=1:1:0:0 -f rawvideo - | od -An -tu2 | xargs)" "1234 65535 0"
    done
    shadervid -q deep.frag -s 1 -o a.exr
    near "$(planes a.exr | od -An -tf4 | xargs)" "2.5 -0.25 0.01882963" 0.0000001
    grep -a -q -P 'R\x00\x01\x00\x00\x00' half.exr
}

@test "--alpha is kept, straight, in every format that has it" {
    shader orange.frag 'c = vec4(1, .4, 0, p.x < 32. ? .6 : 0.);'
    shadervid -q orange.frag -s 64x16 --frames 0 --alpha -o a.png -o a.apng -o a.mov -o a.mkv -o a.webp -o a.webm -o a.gif
    ffmpeg -v error -c:v libvpx-vp9 -i a.webm -pix_fmt bgra -c:v ffv1 vp9.nut
    for file in a.png a.apng a.mov a.mkv a.webp vp9.nut; do
        echo $file
        near "$(pixel $file 8 8)" "255 102 0 153" 3
        equal "$(pixel $file 56 8 | cut -d' ' -f4)" 0
    done
    equal "$(pixel a.gif 8 8) $(pixel a.gif 56 8 | cut -d' ' -f4)" "255 102 0 255 0"
    shadervid -q orange.frag -s 16 -d 0.1 --alpha
    equal "$(probe orange.mov codec_name,profile)" prores,4444
}

@test "clear pixels leave no fringe when chroma is subsampled" {
    shader disc.frag 'c = length(p - 16.) < 11. ? vec4(1, .4, 0, 1) : vec4(0);'
    shadervid -q disc.frag -s 32 --samples 4 --frames 0 --alpha -o a.webm --codec-option lossless=1
    ffmpeg -v error -c:v libvpx-vp9 -i a.webm -vf scale=flags=bilinear+accurate_rnd+full_chroma_int,format=rgba \
        -f rawvideo - | od -An -v -tu1 -w4 > pixels
    [ "$(awk '$4 > 0 && $4 < 255' pixels | wc -l)" -gt 30 ]
    empty "$(awk '$4 > 0 && ($1 < 252 || $2 < 99 || $2 > 105 || $3 > 3)' pixels)"
}

@test "a GIF has the clip's own colours, right delays, and loops for ever" {
    counter
    shadervid -q count.frag -s 16 --frames 0-6 -o a.gif
    equal "$(levels a.gif)" "20 50 80 110 140 170 200"
    equal "$(probe a.gif duration)" 0.140000
    grep -a -q -P 'NETSCAPE2\.0\x03\x01\x00\x00' a.gif
    shadervid -q count.frag -s 16 -r 30 --frames 0-4 -o a.gif
    equal "$(ffprobe -v error -show_entries packet=duration -of csv=p=0 a.gif | xargs)" "3 4 3 3 4"
}

@test "a GIF of more than 256 colours is dithered, so that its means stay true" {
    shader wide.frag 'c = vec4(floor(p / 8.) / 63. * .5 + .25, .4, 1);'
    shadervid -q wide.frag -s 512 --frames 0 -o a.gif
    shadervid -q wide.frag -s 512 --frames 0 -o flat.gif --no-dither
    for file in a flat; do ffmpeg -v error -i $file.gif -pix_fmt rgb24 -f rawvideo $file.rgb; done
    python3 -c '
def error(name):
    data = open(name, "rb").read()
    return max(abs(sum(data[(y * 512 + x) * 3] for y in range(256, 264) for x in range(8 * cell, 8 * cell + 8)) / 64
                   - 255 * (cell / 63 * .5 + .25)) for cell in range(8, 56))
assert error("a.rgb") < 1.5 < error("flat.rgb"), (error("a.rgb"), error("flat.rgb"))'
}

@test "animated WebP and PNG have every frame's time, and loop for ever" {
    counter
    shadervid -q count.frag -s 16 -r 25 --frames 0-4 -o a.webp -o a.apng
    equal "$(levels a.apng)" "20 50 80 110 140"
    python3 -c '
import re
webp, apng = open("a.webp", "rb").read(), open("a.apng", "rb").read()
def after(data, tag, start, size, order):
    return [int.from_bytes(data[m.end() + start:][:size], order) for m in re.finditer(tag, data)]
assert after(webp, b"ANIM", 8, 2, "little") == [0]
assert after(webp, b"ANMF", 16, 3, "little") == [40] * 5
assert after(apng, b"acTL", 0, 8, "big") == [5 << 32]
assert after(apng, b"fcTL", 20, 4, "big") == [1 << 16 | 25] * 5'
}

@test "sequences carry each frame's own number, and a still beside a video is frame 0" {
    counter
    shadervid -q count.frag -s 8 --frames 1,3-7x2 -o 'a/%03d.png' -o 'b/100%%-##.JPG' -o c/
    equal "$(echo a/* b/*1* c/*7*)" \
        "a/001.png a/003.png a/005.png a/007.png b/100%-01.JPG b/100%-03.JPG b/100%-05.JPG b/100%-07.JPG c/00007.png"
    equal "$(pixel a/005.png 0 0)" "170 170 170 255"
    shadervid -q count.frag -s 16 -r 10 -d 0.3 -o a.png -o a.mp4
    equal "$(pixel a.png 0 0) $(probe a.mp4 nb_read_frames)" "20 20 20 255 3"
}

@test "hash is the SHA-256 of raw, whose top row comes first" {
    shader rows.frag 'c = vec4(floor(p), iFrame, 255) / 255.;'
    equal "$(shadervid -q rows.frag -s 1x2 --frames 3 --format raw | bytes)" "0 1 3 255 0 0 3 255"
    equal "$(shadervid -q rows.frag -s 300x250 --frames 3 --format hash)" \
        "3 $(shadervid -q rows.frag -s 300x250 --frames 3 --format raw | sha256sum | cut -d' ' -f1)"
    equal "$(shadervid -q rows.frag -s 2 --frames 3 --format null; ls)" rows.frag
}

@test "--sheet lays evenly spaced frames in rows, each with a label" {
    counter
    shadervid -q count.frag -s 40x30 -r 8 -d 1 --sheet 2x2 -o a.png -o a.jpg
    equal "$(probe a.png width,height)" 80,60
    for file in a.png a.jpg; do
        near "$(for at in "30 5" "70 5" "30 35" "70 35"; do
            # shellcheck disable=SC2086 # two numbers
            pixel $file $at | cut -d' ' -f1
        done | xargs)" "20 80 140 200" 1
    done
}

@test "a sheet's label gives the cell's time, in white on black" {
    shader a.frag 'c = vec4(.4, .4, .4, 1);'
    cell() { ffmpeg -v error -i "$1" -vf "crop=160:280:$2:0" -pix_fmt gray -f rawvideo - | bytes; }
    shadervid -q a.frag -s 160x280 -r 2 -d 1 --sheet 2x1 -o both.png
    shadervid -q a.frag -s 160x280 -r 2 -d 0.5 --start 0.5 --sheet 1x1 -o late.png
    equal "$(cell both.png 160 | cksum)" "$(cell late.png 0 | cksum)"
    [ "$(cell both.png 0)" != "$(cell late.png 0)" ]
    equal "$(pixel late.png 0 279), $(pixel late.png 159 279)" "0 0 0 255, 102 102 102 255"
    [[ $(cell late.png 0) == *" 255 "* ]]
}

@test "with no font a sheet is refused, and all else works" {
    counter
    echo '<fontconfig><cachedir>/dev/null</cachedir></fontconfig>' > none.conf
    export FONTCONFIG_FILE=$PWD/none.conf
    refuses 4 "no font is installed" count.frag -s 16 --sheet 2x2 -o sheet.png
    shadervid -q count.frag -s 16 -o still.png
    equal "$(entries)" "count.frag none.conf still.png"
}

@test "containers stream to stdout and to a named pipe" {
    counter
    for format in y4m mp4 mkv webm gif; do
        shadervid -q count.frag -s 16 --frames 0-2 --format $format -o - | cat > out
        near "$(levels out)" "20 50 80" 2
    done
    mkfifo pipe.mkv
    cat pipe.mkv > out &
    shadervid -q count.frag -s 16 --frames 0-2 -o pipe.mkv -o - --format hash > hashes
    wait $!
    near "$(levels out) $(wc -l < hashes)" "20 50 80 3" 2
    [ -p pipe.mkv ]
}

# onset FILE: the time of the first loud sample, counted from the first picture's.
onset() {
    local start
    start=$(ffprobe -v error -select_streams v -show_entries stream=start_time -of csv=p=0 "$1")
    ffmpeg -v info -nostats -copyts -i "$1" -vn -af silencedetect=n=0.1:d=0.1 -f null - 2>&1 |
        awk -v start="${start:-0}" '/silence_end/ && !seen++ { sub(/.*silence_end: /, ""); print $1 - start }'
}

@test "a click is heard at its own moment in every container, and in a range" {
    counter
    ffmpeg -v error -f lavfi -i 'aevalsrc=0.8*sin(6000*t)*between(t\,1\,1.2):s=44100:d=2' click.wav
    shadervid -q count.frag -s 16 -r 30 --audio click.wav -o a.mp4 -o a.mov -o a.mkv -o a.webm -o a.wav --codec mov:prores
    for file in a.*; do
        echo "$file"
        near "$(onset "$file")" 1 0.003
    done
    equal "$(for file in a.*; do ffprobe -v error -select_streams a -show_entries stream=codec_name -of csv=p=0 "$file"; done | xargs)" \
        "flac pcm_s16le aac pcm_s16le opus"
    equal "$(ffprobe -v error -show_entries format=duration -of csv=p=0 a.wav)" 2.000000
    shadervid -q count.frag -s 16 -r 30 --audio click.wav --frames 15-44 -o range.mp4
    near "$(onset range.mp4)" 0.5 0.003
    shadervid -q count.frag -s 16 -r 30 --audio click.wav --frames 0-44x2 -o gaps.mp4
    equal "$(ffprobe -v error -show_entries stream=codec_type -of csv=p=0 gaps.mp4)" video
}

@test "encoder options reach the outputs that take them" {
    counter
    shadervid -q count.frag -s 32 --frames 0 -o a.mp4 -o a.mkv -o a.webm -o a.png \
        --crf 30 --crf mkv:12 --preset ultrafast --codec-option g=17
    equal "$(grep -a -o -E ' (subme|keyint|crf)=[0-9.]+' a.mp4 | xargs)" "subme=0 keyint=17 crf=30.0"
    grep -a -q ' crf=12.0' a.mkv
    shadervid -q count.frag -s 32 --frames 0 -o a.mp4 --bitrate 800k
    grep -a -q ' bitrate=800 ' a.mp4
}

@test "what cannot be written is refused, with the choices that would work" {
    counter
    refuses 2 "mp4, mov, mkv, webm, gif" count.frag -o a.mpg
    refuses 2 "webm cannot hold h264; it takes vp9 or av1" count.frag -o a.webm --codec h264
    refuses 2 "did you mean 'hevc'" count.frag --codec hvec
    refuses 2 "did you mean 'tune'" count.frag --codec-option tun=film
    refuses 2 "KEY=VALUE" count.frag --codec-option tune
    refuses 2 "does not take 'many' for g" count.frag --codec-option g=many
    refuses 2 "veryfast, faster" count.frag --preset quick
    refuses 2 "from 0 to 51" count.frag --crf 60
    refuses 2 "give one of them" count.frag --crf 20 --bitrate 1M
    refuses 2 "yuv444p" count.frag --pix-fmt rgb565le
    refuses 2 "no output is of a format that takes it" count.frag -o a.png --crf 20
    refuses 2 "no output is of a format that takes it" count.frag --codec webm:vp9
    refuses 2 "--fps 50, 25, 20 or 10" count.frag -o a.gif -r 60
    refuses 2 "mov, mkv, webm, gif, webp, apng, png, exr" count.frag -o a.mp4 --alpha
    refuses 2 "no transparency" count.frag -o a.jpg --alpha
    refuses 2 "at most 10 bits" count.frag --depth 16
    refuses 2 "a%04d.png" count.frag -o a.png --frames 0-3
    refuses 2 "two outputs" count.frag -o a.mp4 -o ./a.mp4
    refuses 2 "no sound" count.frag -o a.wav
    refuses 2 "cannot be streamed" count.frag -o - --format apng
    refuses 2 "one picture" count.frag -o a.mp4 --sheet 2x2
    refuses 2 "cannot go with --frames" count.frag -o a.png --time 1 --frames 2
    refuses 2 "cannot open the encoder dnxhd" count.frag -s 16 -o a.mov --codec dnxhd
    refuses 4 "png has no such limit" count.frag -s 20000x20000 -o a.jpg
    equal "$(ls -A)" count.frag
}

@test "libsvtav1 keeps quiet, and closes even if it gets no frame" {
    ffmpeg -v error -encoders > encoders
    grep -q libsvtav1 encoders || skip "this FFmpeg lacks it"
    shader a.frag 'c = vec4(1);'
    run -0 shadervid -q a.frag -s 64 --frames 0-1 -o a.mkv --codec libsvtav1
    empty "$output"
    equal "$(probe a.mkv codec_name,nb_read_frames)" av1,2
    run -5 shadervid -q a.frag -s 64 --timeout 60 -o a.mkv -o a.frag/b.png --codec libsvtav1
    equal "${#lines[@]}" 1
}
