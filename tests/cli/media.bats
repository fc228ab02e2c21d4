#!/usr/bin/env bats
# Media inputs, from the command line to the pixels. tests/unit/media_*.c cover the formats.
load helpers

lavfi() {
    ffmpeg -nostdin -v error -f lavfi -i "$@"
}

# The red of each frame of a one-pixel render.
reds() {
    shadervid -q -s 1 --format raw "$@" | od -An -v -tu1 -w4 | awk '{ print $1 }' | xargs
}

show_channel() {
    shader show.frag 'c = texture(iChannel0, p / iResolution.xy);'
}

@test "frame n of a 60 fps render shows picture floor(25 n / 60), and the video repeats" {
    show_channel
    lavfi 'nullsrc=2x2:r=25:d=0.4,format=gray,geq=N' -c:v ffv1 numbers.mkv
    equal "$(reds show.frag -t iChannel0=numbers.mkv -r 60 -d 1)" \
        "$(for n in {0..59}; do echo $((25 * n / 60 % 10)); done | xargs)"
    equal "$(reds show.frag -t iChannel0=numbers.mkv -r 60 --frames 20,3,57)" "8 1 3"
}

@test "a numbered sequence plays at its own rate" {
    show_channel
    lavfi 'nullsrc=2x2:r=3:d=1,format=gray,geq=10*N' %03d.png
    equal "$(reds show.frag -t iChannel0=%03d.png,fps=5 -r 10 -d 0.8)" "0 0 10 10 20 20 0 0"
}

@test "a picture is upright and keeps its alpha" {
    show_channel
    printf '\1\2\3\4\5\6\7\10' | ffmpeg -v error -f rawvideo -pix_fmt rgba -s 1x2 -i - a.png
    mv a.png 'a:100%.png'
    equal "$(raw show.frag 'a:100%.png' -s 1x2 --alpha)" "1 2 3 4 5 6 7 8"
}

@test "a tone reaches the audio texture at the analyser's level, with no sound system" {
    shader level.frag 'c = texelFetch(iChannel0, ivec2(46, 0), 0);'
    lavfi 'aevalsrc=0.01*sin(2*PI*t*46*44100/2048):d=2' -c:a pcm_f32le tone.wav
    unset XDG_RUNTIME_DIR
    equal "$(reds level.frag tone.wav -r 10 --frames 0,19)" "0 169"
    equal "$(reds level.frag tone.wav -r 60 --frames 6)" "$(reds level.frag tone.wav -r 10 --frames 1)"
}

@test "a click is seen within a frame and heard on time" {
    shader level.frag 'c = vec4(texelFetch(iChannel0, ivec2(100, 0), 0).r > 0.);'
    lavfi 'aevalsrc=eq(n\,44100):d=1.2' click.wav
    equal "$(reds level.frag click.wav -r 30 --frames 29-31)" "0 0 255"
    shadervid -q level.frag click.wav -s 16 -r 30 -o click.mp4
    loudest=$(ffmpeg -v error -i click.mp4 -ac 1 -ar 44100 -f s16le - | od -An -v -td2 -w2 |
        awk '$1 > most { most = $1; at = NR - 1 } END { print at }')
    near "$loudest" 44100 2
}

@test "missing and cut-off media, URLs and playlists of URLs are exit 4" {
    show_channel
    lavfi testsrc2=64x48:d=1 whole.mkv
    head -c "$(($(wc -c < whole.mkv) * 3 / 4))" whole.mkv > cut.mkv
    printf '#EXTM3U\n#EXTINF:1,\nfile://%s/whole.mkv\n' "$PWD" > list.m3u8
    refuses 4 "missing.png" show.frag missing.png
    refuses 4 "cut.mkv is cut off" show.frag cut.mkv
    refuses 4 "never uses the network" show.frag "file://$PWD/whole.mkv"
    refuses 4 "list.m3u8 names a URL" show.frag list.m3u8
    [ ! -e show.mp4 ]
}

@test "a picture is no soundtrack" {
    show_channel
    lavfi testsrc2=16x16 -frames:v 1 a.png
    refuses 4 "a.png" show.frag a.png --audio a.png -s 16 -d 0.1
    says sound
}

@test "an animated WebP is not called damaged" {
    shader a.frag 'c = vec4(iTime);'
    shadervid -q a.frag -s 16 -d 1 -r 4 -o a.webp
    # A newer FFmpeg reads it.
    run shadervid compare a.webp a.webp
    says "4 frames, identical" || { equal "$status" 4 && says "a.webp is an animated WebP"; }
}

@test "from a start past a video's end, the film has the video's length" {
    ffmpeg -v error -f lavfi -i color=size=16x16:rate=5:duration=1 clip.mp4
    shader a.frag 'c = texture(iChannel0, p);'
    equal "$(shadervid -q a.frag clip.mp4 --start 1 --format hash | wc -l)" 5
}

@test "every picture of a variable rate is kept, at the nominal rate, and a MOV can hold any rate" {
    show_channel
    lavfi 'nullsrc=2x2:r=30:d=1,format=gray,geq=N' -vf "settb=1/90000,setpts='(N+2*gt(N,9))*3000+round(180*sin(N*N))'" \
        -fps_mode passthrough -enc_time_base 1/90000 -video_track_timescale 90000 -c:v png clip.mov
    equal "$(reds show.frag clip.mov -o - -o a.mov --codec ffv1)" "$(echo {0..9} 9 9 {10..29})"
    equal "$(probe a.mov r_frame_rate)" 30/1
    shadervid -q show.frag clip.mov -s 16 -r 44985000/1499501 -o a.mov
    equal "$(probe a.mov time_base,nb_read_frames)" 1/90000,32
}

@test "a clip bound with -t keeps the defaults, and says what goes unused" {
    show_channel
    lavfi color=s=2x2:r=25:d=0.2 -f lavfi -i sine=d=0.2 -c:v ffv1 clip.mkv
    run -0 shadervid show.frag -t iChannel0=clip.mkv -s 2 -o a.hash
    says "rate of 25 fps is not used"
    says "its sound is not used"
    equal "$(wc -l < a.hash)" 12
    shadervid -q show.frag -t iChannel0=clip.mkv -s 2 -o a.hash -r 60 --no-audio --strict
}

@test "a transition cross-fades both sounds, and holds the shorter clip's last picture" {
    echo 'vec4 transition(vec2 p) { return getToColor(p); }' > cut.glsl
    lavfi color=s=2x2:r=4:d=1.25 -f lavfi -i 'aevalsrc=.5|0:s=8000:d=1.25' \
        -f lavfi -i 'nullsrc=2x2:r=4:d=0.75,format=gray,geq=N' -f lavfi -i 'aevalsrc=0|.5:s=8000:d=0.75' \
        -map 0 -map 1 -c:v ffv1 -c:a flac a.mkv -map 2 -map 3 -c:v ffv1 -c:a flac b.mkv
    equal "$(reds cut.glsl a.mkv b.mkv -o - -o mix.wav)" "0 1 2 2 2"
    near "$(tail -c 40000 mix.wav | od -An -v -td2 -w4 | sed -n 1~2000p | xargs)" \
        "16384 0 12288 4096 8192 8192 4096 0 0 0" 3
}

@test "the timecode is carried over, from the first frame that is written" {
    show_channel
    timecodes() {
        for file; do
            ffprobe -v error -show_entries stream_tags=timecode:format_tags=timecode -of default=nw=1:nk=1 "$file" | uniq
        done | xargs
    }
    lavfi color=s=16x16:r=25:d=2 -timecode 01:02:03:04 clip.mov
    shadervid -q show.frag clip.mov --start 1 --frames 3-4 -o a.mov -o a.mkv
    equal "$(timecodes a.mov a.mkv)" "01:02:04:07 01:02:04:07"
    for k in 1 2; do shadervid -q show.frag clip.mov --frames 0-3 --shard $k/2 -o $k.mp4; done
    shadervid join -q 2.mp4 1.mp4 -o joined.mp4
    equal "$(timecodes 2.mp4 joined.mp4)" "01:02:03:06 01:02:03:04"
}
