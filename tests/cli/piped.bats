#!/usr/bin/env bats
# `-` as MEDIA: the film of the same video as a file, made as the video arrives.
load helpers

prepare() {
    shader f.frag 'c = texture(iChannel0, p / iResolution.xy).gbra + iTime / 9.;'
    ffmpeg -v error -f lavfi -i testsrc=s=32x24:r=10:d=1.2 -pix_fmt yuv420p clip.y4m
}

@test "a piped video gives the file's pictures, sound and length" {
    ffmpeg -v error -i clip.y4m -f lavfi -i sine=d=1.2 -c:v libx264 -g 5 -c:a libopus clip.mkv
    outputs() { echo -o "$1.hash" -o "$1.wav" -o "$1.gif" -o "$1.mp4"; }
    # shellcheck disable=SC2046 # the words are meant to be split
    shadervid -q --strict f.frag clip.mkv -r 25 --frames 3- $(outputs file)
    # shellcheck disable=SC2046
    shadervid -q --strict f.frag - -r 25 --frames 3- $(outputs pipe) < <(cat clip.mkv)
    equal "$(wc -l < pipe.hash)" 27
    for format in hash wav gif mp4; do cmp "file.$format" "pipe.$format"; done
}

@test "a stream with no time stamps is counted" {
    ffmpeg -v error -i clip.y4m clip.h264
    equal "$(shadervid -q f.frag - --format hash < <(cat clip.h264))" "$(shadervid -q f.frag clip.h264 --format hash)"
}

@test "a stream with time stamps on only some pictures loses none" {
    ffmpeg -v error -i clip.y4m -f lavfi -i sine=d=1.2 -r 25 clip.mpg
    shadervid -q f.frag clip.mpg -o file.hash -o file.wav
    shadervid -q f.frag - -o pipe.hash -o pipe.wav < <(cat clip.mpg)
    equal "$(wc -l < pipe.hash)" "$(probe clip.mpg nb_read_frames | tr -d ,)"
    cmp file.hash pipe.hash
    cmp file.wav pipe.wav
    ffmpeg -v error -i clip.mpg -c copy clip.m1v
    shadervid -q f.frag - -o pipe.hash < <(cat clip.m1v)
    cmp file.hash pipe.hash
}

@test "frames come out while the video is still going in" {
    mkfifo in out
    shadervid -q f.frag - --format hash < in > out 3>&- &
    exec 5> in 6< out
    head -c -1200 clip.y4m >&5
    read -r -t 60 number _ <&6
    equal "$number" 0
    tail -c 1200 clip.y4m >&5
    exec 5>&-
    equal "$(wc -l <&6)" 11
    wait $!
}

@test "a pipe that ends early is said to, and one that is cut off writes nothing" {
    run -0 shadervid f.frag - -d 2 -o a.hash < clip.y4m
    says "its last picture stays"
    equal "$(wc -l < a.hash)" 20
    refuses 4 "standard input is cut off" f.frag - -o a.mp4 < <(head -c -9 clip.y4m)
    refuses 4 "ends before frame 12" f.frag - --frames 12- -o a.mp4 < clip.y4m
    refuses 4 "standard input is empty" f.frag - -o a.mp4 < /dev/null
    refuses 4 "no video that FFmpeg knows" f.frag - -o a.mp4 <<< "some words"
    [ ! -e a.mp4 ]
}

@test "a cut shows in each format that can tell of one, and a whole stream passes" {
    for format in mkv avi nut ts gif; do
        ffmpeg -v error -i clip.y4m -r 25 "clip.$format"
        head -c $(($(stat -c %s "clip.$format") * 8 / 10 | 1)) "clip.$format" > short
        shadervid -q --strict f.frag - --format null < "clip.$format"
        shadervid -q --strict f.frag - --format null < <(cat "clip.$format")
        refuses 4 "standard input" --strict f.frag - -o a.mp4 < short
        refuses 4 "standard input" --strict f.frag - -o a.mp4 < <(cat short)
    done
    [ ! -e a.mp4 ]
}

@test "a picture on a pipe is read as from its file, or the cause is named" {
    for format in jpg bmp webp png; do
        ffmpeg -v error -i clip.y4m -frames:v 1 "one.$format"
        equal "$(raw f.frag - -s 32x24 < <(cat "one.$format"))" "$(raw f.frag "one.$format" -s 32x24)"
    done
    ffmpeg -v error -i clip.y4m -frames:v 1 one.tif
    refuses 4 "which a pipe cannot carry" f.frag - -o a.png < <(cat one.tif)
}

@test "what needs the video twice, or its length, is refused with the reason" {
    for option in --shard=1/2 --resume --frames=5,2 "-o b.exr"; do
        # shellcheck disable=SC2086 # one of them is two words
        refuses 2 "goes by once" f.frag - $option -o a.mp4 < clip.y4m
    done
    refuses 2 "only at its end" f.frag - --fade-out 0.5 < clip.y4m
    refuses 2 "not known until" f.frag - --frames last < clip.y4m
    refuses 2 "both the shader and a video" - - < f.frag
}
