#!/usr/bin/env bats
# Codecs, tags and options beyond the defaults. `make test-encoders` tries every encoder.
# shellcheck disable=SC2154 # bats sets status and output
load helpers

prepare() {
    shader a.frag 'c = vec4(200, 40, 90, 128) / 255.;'
}

@test "pixels follow the tags that a codec or an option imposes" {
    shadervid -q a.frag -s 16 --frames 0 -o a.webm -o a.mp4 -o a.mkv --codec webm:libvpx --crf 4 \
        --codec-option mp4:colorspace=bt2020nc --codec-option mkv:x264-params=colormatrix=smpte170m:fullrange=on
    for file in a.webm a.mp4 a.mkv; do
        near "$(pixel $file 8 8)" "200 40 90 255" 3
    done
    equal "$(probe a.mp4 color_space) $(probe a.mkv color_range,color_space)" "bt2020nc pc,smpte170m"
    run -0 shadervid a.frag -s 16 --frames 0 --codec-option color_trc=smpte2084
    says "are not converted"
    refuses 2 "matrix ycgco" a.frag -s 16 --codec-option colorspace=ycgco
    refuses 2 "tags of jpg are fixed" a.frag -o a.jpg --codec-option color_range=tv
}

@test "Hap keeps alpha" {
    run shadervid -q a.frag -s 16 --frames 0 --alpha -o a.mov --codec hap
    [[ $output != *"built without hap"* ]] || skip "this FFmpeg lacks it"
    near "$(pixel a.mov 8 8)" "200 40 90 128" 4
}

@test "a codec that would lose the alpha, or the whole film, is refused" {
    refuses 2 "does not keep alpha" a.frag -s 16 --alpha -o b.mp4 --codec vp9
    refuses 2 "does not keep alpha" a.frag -s 16 --alpha -o b.mov --codec-option alpha_bits=0
    refuses 2 "cannot be read back" a.frag -s 16 -o b.mov --codec rawvideo
    equal "$(entries)" a.frag
}

@test "x264 is given nothing that it would refuse on stderr, past the log" {
    for option in tune=nothing profile=nothing; do
        refuses 2 "x264 has no ${option%=*} 'nothing'" a.frag -s 16 --codec-option "$option"
        equal "${#lines[@]}" 1
    done
}

@test "--transfer linear gives EXR premultiplied linear light, and leaves other outputs alone" {
    shader a.frag 'c = vec4(.5, 2, .02, .25);'
    shadervid -q a.frag -s 1 --alpha --transfer linear -o a.exr -o a.png
    # sRGB's curve gives 0.21404, 4.95385 and 0.001548. The planes are G, B, R and A.
    near "$(ffmpeg -v error -i a.exr -f rawvideo - | od -An -tf4 | xargs)" "1.23846 0.000387 0.05351 0.25" 0.00005
    near "$(pixel a.png 0 0)" "128 255 5 64" 1
    refuses 2 "linear is for exr" a.frag --transfer linear
}

@test "--plays reaches each animation, and a WebP of hard edges says that it has alpha" {
    shader a.frag 'c = vec4(1, 0, 0, int(p.x / 4.) == iFrame);'
    shadervid -q a.frag -s 16 -r 10 -d 0.4 --alpha --plays 3 -o a.gif -o a.apng -o - --format webp | cat > a.webp
    grep -a -q -P 'NETSCAPE2\.0\x03\x01\x02\x00' a.gif
    grep -a -q -P 'acTL\x00\x00\x00\x04\x00\x00\x00\x03' a.apng
    equal "$(od -An -tu1 -j20 -N1 a.webp | xargs) $(od -An -tu2 -j42 -N2 a.webp | xargs)" "18 3"
    shadervid -q a.frag -s 16 -r 10 -d 0.2 --plays 1 -o a.gif
    run -1 grep -a NETSCAPE a.gif
    refuses 2 "--plays is for gif, webp or apng" a.frag --plays 1
}

@test "--audio-codec chooses the sound of each output that can hold it" {
    ffmpeg -v error -f lavfi -i sine=d=0.1 in.wav
    shadervid -q a.frag -s 16 --audio in.wav -o a.mov -o a.mp4 -o a.wav --audio-codec opus --audio-codec mov:pcm \
        --audio-codec wav:pcm_s24le
    equal "$(for file in a.mov a.mp4 a.wav; do ffprobe -v error -select_streams a -show_entries stream=codec_name -of csv=p=0 $file; done | xargs)" \
        "pcm_s16le opus pcm_s24le"
    refuses 2 "wav cannot hold opus; it takes flac or pcm" a.frag --audio in.wav -o b.wav --audio-codec opus
    refuses 2 "webm cannot hold aac; it takes opus" a.frag --audio in.wav -o b.webm --audio-codec aac
    refuses 2 "did you mean 'flac'" a.frag --audio in.wav --audio-codec flak
    refuses 2 "the film has no sound" a.frag -s 16 --audio-codec aac --strict
}

@test "joined into Matroska, the picture starts at 0 and the sound keeps its place" {
    ffmpeg -v error -f lavfi -i 'aevalsrc=0.8*sin(6000*t)*gte(t\,0.2):s=48000:d=0.4' in.wav
    for k in 1 2; do
        shadervid -q a.frag -s 16 -r 10 --audio in.wav --shard $k/2 -o $k.mp4 -o $k.mkv --audio-codec aac
    done
    shadervid join -q 1.mp4 2.mp4 -o a.mkv
    shadervid join -q 1.mkv 2.mkv -o a.mp4
    for file in a.mkv a.mp4; do
        equal "$(probe $file start_time)" 0.000000
        near "$(ffmpeg -nostats -copyts -i $file -vn -af silencedetect=n=0.1:d=0.1 -f null - 2>&1 |
            sed -n 's/.*silence_end: \([0-9.]*\).*/\1/p')" 0.2 0.003
    done
}

@test "a depfile names any file that make can, and says which it cannot" {
    export MAKEFLAGS=
    # shellcheck disable=SC2016 # the dollar is part of a name
    names=('k=2.glsl' 'a;b.glsl' 'a|b.glsl' '100%.glsl' 'a[1]*?.glsl' 'a$b:#&')
    printf '#include "%s"\n' "${names[@]}" '~a.glsl' >> a.frag
    touch "${names[@]}" '~a.glsl'
    run -0 shadervid a.frag -s 1 -o 'x=;|%%.png' --depfile a.d
    says "leaves out '~a.glsl'"
    # The recipe goes to the depfile's first rule.
    sed '0,/^$/s/^$/\t@true/' a.d > Makefile
    echo '.DEFAULT_GOAL := x=;|%.png' >> Makefile
    touch -d 2001-01-01 a.frag "${names[@]}"
    touch -d 2002-01-01 x=*.png
    touch a1bc.glsl
    make -q
    for name in "${names[@]}"; do
        touch "$name"
        run -1 make -q
        rm "$name"
        run -1 make -q
        touch -d 2001-01-01 "$name"
    done
}
