#!/usr/bin/env bats
# Films made in pieces: --shard and join, and --resume.
# shellcheck disable=SC2154 # bats sets status and output
load helpers

STORED=$ROOT/tests/data/stored-1

moving() {
    shader m.frag 'c = vec4(fract((p + float(iFrame)) / 32.), float(iFrame % 200) / 255., 1);'
}

# frames FILE...: a checksum of each decoded picture.
frames() {
    for file in "$@"; do
        ffmpeg -v error -i "$file" -an -vsync passthrough -f framecrc - | awk '!/^#/ { print $NF }'
    done
}

sound() {
    ffmpeg -v error -i "$1" -vn -f s16le - | cksum
}

times() {
    ffprobe -v error -select_streams v -show_entries packet=pts_time -of default=nw=1:nk=1 "$1" | sort -g
}

duration() {
    ffprobe -v error -show_entries format=duration -of csv=p=0 "$1"
}

# interrupt SIGNAL FILE ARGS...: signals shadervid once FILE exists.
interrupt() {
    setsid shadervid -q "${@:3}" 3>&- &
    local pid=$!
    while [ ! -e "$2" ] && kill -0 $pid; do sleep 0.02; done
    kill "-$1" -- "-$pid"
    wait $pid || true
    while kill -0 -- "-$pid" 2> /dev/null && pgrep -g $pid -r R,S,D > /dev/null; do sleep 0.02; done
}

@test "joined shards have the parts' pictures, and one run's timestamps and sound" {
    moving
    ffmpeg -v error -f lavfi -i sine=d=1 tone.wav
    job=(shadervid -q m.frag -s 32 -r 29.97 --audio tone.wav --codec mov:hevc --codec mkv:ffv1)
    "${job[@]}" -o whole.mp4 -o whole.mov -o whole.mkv -o whole.webm
    for k in 1 2 3; do
        "${job[@]}" --threads $k --shard $k/3 -o '{shard}.mp4' -o '{shard}.mov' -o '{shard}.mkv' -o '{shard}.webm'
    done
    for format in mp4 mov mkv webm; do
        shadervid join -q {3,1,2}.$format -o joined.$format
        equal "$(frames joined.$format)" "$(frames {1,2,3}.$format)"
        equal "$(times joined.$format)" "$(times whole.$format)"
        equal "$(sound joined.$format)" "$(sound whole.$format)"
        near "$(duration joined.$format)" "$(duration whole.$format)" 0.0015
    done
    equal "$(frames joined.mkv)" "$(frames whole.mkv)"
    equal "$(probe joined.mp4 color_space,duration,nb_read_frames)" bt709,1.001000,30
}

@test "a WebM whose sound ends just inside a packet is no longer for it, joined or not" {
    moving
    ffmpeg -v error -f lavfi -i sine=d=1 tone.wav
    job=(shadervid -q m.frag -s 16 -r 29.97 --frames 0-6 --audio tone.wav)
    "${job[@]}" -o whole.webm
    for k in 1 2; do "${job[@]}" --shard $k/2 -o $k.webm; done
    shadervid join -q 1.webm 2.webm -o joined.webm
    # 7 frames are 0.234 s, and Opus adds a delay of 0.007 s.
    near "$(duration whole.webm) $(duration joined.webm)" "0.238 0.238" 0.005
}

@test "shards of one frame join, and alpha survives" {
    shader a.frag 'c = vec4(1, 0, 0, .2 * float(iFrame));'
    for k in 1 2; do shadervid -q a.frag -s 16 --frames 2-3 --alpha --shard $k/2 -o $k.webm; done
    shadervid join -q 1.webm 2.webm -o a.webm
    ffmpeg -v error -c:v libvpx-vp9 -i a.webm -pix_fmt bgra -c:v ffv1 a.nut
    near "$(pixel a.nut 4 4 0) $(pixel a.nut 4 4 1)" "255 0 0 102 255 0 0 153" 3
}

@test "shards of hashes and sequences add up to the whole" {
    moving
    job=(shadervid -q m.frag -s 8 --frames '0-12x2,30')
    equal "$(for k in 1 2 3; do "${job[@]}" --shard $k/3 --format hash; done)" "$("${job[@]}" --format hash)"
    "${job[@]}" --shard 3/3 -o %d.png
    equal "$(echo ./*.png)" "./10.png ./12.png ./30.png"
}

@test "join refuses a gap, a repeat, a stranger and a damaged part" {
    moving
    job=(shadervid -q m.frag -s 32 --frames 0-29)
    for k in 1 2 3; do "${job[@]}" --shard $k/3 -o $k.mp4; done
    "${job[@]}" --shard 2/3 -o crf.mp4 --crf 30
    "${job[@]}" --shard 2/3 -o start.mp4 --start 1
    "${job[@]}" -o plain.mp4
    head -c -20 2.mp4 > cut.mp4
    refuses 4 "frames 10 to 19 are missing, starting with shard 2/3" join 1.mp4 3.mp4 -o a.mp4
    refuses 4 "frames 20 to 29 are missing, starting with shard 3/3" join 1.mp4 2.mp4 -o a.mp4
    refuses 4 "both hold frame 10" join 1.mp4 2.mp4 2.mp4 3.mp4 -o a.mp4
    refuses 4 "different jobs" join 1.mp4 crf.mp4 3.mp4 -o a.mp4
    refuses 4 "different jobs" join 1.mp4 start.mp4 3.mp4 -o a.mp4
    refuses 4 "plain.mp4 is not a shard" join plain.mp4 -o a.mp4
    refuses 4 "cut.mp4 is damaged" join 1.mp4 cut.mp4 3.mp4 -o a.mp4
    refuses 4 "m.frag is not a whole" join m.frag -o a.mp4
    refuses 4 "absent.mp4" join absent.mp4 -o a.mp4
    refuses 2 "webm cannot hold" join 1.mp4 2.mp4 3.mp4 -o a.webm
    refuses 2 "2.mp4 is an input" join 1.mp4 2.mp4 3.mp4 -o 2.mp4
    [ ! -e a.mp4 ]
}

@test "join warns of another renderer, and refuses a later release's part" {
    cp "$STORED"/shard-?.mp4 .
    LC_ALL=C sed -i 's/renderer=./renderer=X/' shard-2.mp4
    run -0 shadervid join shard-?.mp4 -o a.mp4
    says "different renderers"
    LC_ALL=C sed -i 's|shadervid-part/1|shadervid-part/9|' shard-2.mp4
    refuses 4 "later release" join shard-?.mp4 -o a.mp4
}

@test "what cannot be split or resumed is refused" {
    moving
    refuses 2 "--shard cannot split a.gif" m.frag --shard 1/2 -o a.gif
    refuses 2 "more than the 2 frames" m.frag --shard 1/3 --frames 0-1
    refuses 2 "--resume cannot carry on stdout" m.frag --resume -o -
}

@test "a video resumes after kill -9 and after SIGTERM, to the frames and sound of one run" {
    moving
    ffmpeg -v error -f lavfi -i sine=d=1 tone.wav
    job=(m.frag -s 64 -r 10 -d 150 --audio tone.wav --codec ffv1)
    shadervid -q "${job[@]}" -o whole.mkv
    interrupt KILL a.mkv.resume/000000030.part "${job[@]}" --resume -o a.mkv
    [ ! -e a.mkv ]
    refuses 2 "different job" "${job[@]}" --resume -o a.mkv --start 1
    first=$(stat -c %i.%y a.mkv.resume/000000000.part)
    parts=(a.mkv.resume/*.part)
    interrupt TERM "$(printf a.mkv.resume/%09d.part $((30 * ${#parts[@]})))" "${job[@]}" --resume -o a.mkv
    equal "$(stat -c %i.%y a.mkv.resume/000000000.part)" "$first"
    shadervid -q "${job[@]}" --resume -o a.mkv
    equal "$(frames a.mkv) $(sound a.mkv)" "$(frames whole.mkv) $(sound whole.mkv)"
    equal "$(entries)" "a.mkv m.frag tone.wav whole.mkv"
}

@test "SIGTERM keeps even the frames of an unfinished segment" {
    moving
    # At this rate one segment is the whole film. The sequence shows how far the run has come.
    job=(m.frag -s 32 -r 1000 -d 3 --resume -o a.mp4 -o %d.png)
    interrupt TERM 50.png "${job[@]}"
    [ "$(probe a.mp4.resume/000000000.part nb_read_frames)" -ge 40 ]
}

@test "--resume leaves a finished video alone, and redoes a damaged segment" {
    moving
    job=(m.frag -s 32 -r 2 -d 10 --resume -o a.mp4)
    mkdir a.mp4.resume
    echo junk > a.mp4.resume/000000000.part
    shadervid -q "${job[@]}"
    equal "$(probe a.mp4 duration,nb_read_frames)" 10.000000,20
    before=$(stat -c %i.%y a.mp4)
    shadervid -q "${job[@]}" --no-clobber
    equal "$(stat -c %i.%y a.mp4) $(entries)" "$before a.mp4 m.frag"
    refuses 2 "different job" "${job[@]}" --crf 30
}

@test "two runs cannot resume one video at once" {
    moving
    mkdir a.mp4.resume
    run -5 flock a.mp4.resume/lock shadervid m.frag -s 16 --resume -o a.mp4
    says "another run"
}

@test "a sequence resumes after kill -9, and redoes only what is missing or changed" {
    moving
    job=(m.frag -s 32 --frames 0-299)
    shadervid -q "${job[@]}" -o whole/
    interrupt KILL a/00020.png "${job[@]}" --resume -o a/
    kept=$(stat -c %i.%y a/00002.png)
    rm a/00003.png
    echo junk > a/00004.png
    printf '29' >> a/.%05d.png.resume
    refuses 2 "different job" "${job[@]}" --resume -o a/ -s 16
    shadervid -q "${job[@]}" --resume -o a/
    diff -r -x '.*.resume' a whole
    equal "$(stat -c %i.%y a/00002.png)" "$kept"
    kept=$(stat -c %i.%y a/*)
    shadervid -q "${job[@]}" --resume -o a/
    equal "$(stat -c %i.%y a/*)" "$kept"
}

# The files in tests/data/stored-1 stand for what users have on disk. Never make them anew.

@test "version 1 shards still join" {
    for format in mp4 mkv; do
        shadervid join -q "$STORED"/shard-?.$format -o a.$format
        equal "$(frames a.$format)" "$(frames "$STORED"/shard-?.$format)"
        equal "$(probe a.$format nb_read_frames)" 8
    done
}

@test "version 1 segments and journals still resume" {
    cp -r "$STORED"/. .
    touch -d 2001-01-01 ./0.png
    run -0 shadervid -v grey.frag --resume -o film.mkv -o %d.png --codec ffv1 --codec-option level=1
    says "resuming after 6 frames"
    equal "$(ffmpeg -v error -i film.mkv -vf crop=1:1:0:0,format=gray -f rawvideo - | bytes)" "0 30 60 90 120 150 180 210"
    equal "$(date -r 0.png +%Y) $(pixel 7.png 0 0)" "2001 210 210 210 255"
}

@test "--date now is refused for work that another run must match" {
    shader a.frag 'c = vec4(1);'
    refuses 2 "--date now differs from run to run" a.frag -s 16 --date now --resume -o a.mp4
    refuses 2 "--date now differs from run to run" a.frag -s 16 --date now --shard 1/2 -o a.mp4
}

@test "join refuses to put FLAC in MP4" {
    shader a.frag 'c = vec4(1);'
    ffmpeg -v error -f lavfi -i sine=duration=0.2 tone.wav
    shadervid -q a.frag -s 16 --audio tone.wav --shard 1/1 -o part.mkv
    refuses 2 "mp4 cannot hold the parts' flac" join part.mkv -o a.mp4
}

# flip FILE OFFSET: changes one bit.
flip() {
    python3 -c 'import sys
with open(sys.argv[1], "r+b") as f:
    f.seek(int(sys.argv[2])); b = f.read(1)[0]; f.seek(-1, 1); f.write(bytes([b ^ 1]))' "$@"
}

@test "a journal records its renderer, and one of version 1 stays so" {
    cp -r "$STORED"/. .
    job=(shadervid -v grey.frag --resume)
    run -0 "${job[@]}" -o %d.png --frames 7
    says "earlier work: made by b1f6c2a, renderer not recorded"
    equal "$(cut -d ' ' -f 1 .%d.png.resume | sed -n '1p;$p' | xargs)" "shadervid-journal/1 7"
    label=$(ffprobe -v error -show_entries format_tags=comment -of default=nw=1:nk=1 film.mkv.resume/*.part)
    run -0 "${job[@]}" -o %d.png -o film.mkv --codec ffv1 --codec-option level=1
    says "earlier work: ${label#*renderer=}"

    shadervid -q grey.frag --shard 1/8 -o today.mkv
    run -0 "${job[@]}" -o new/ --frames 0
    [[ $output != *"earlier work"* ]]
    label=$(ffprobe -v error -show_entries format_tags=comment -of default=nw=1:nk=1 today.mkv)
    equal "$(sed -n '2s/.* renderer=//p' new/.%05d.png.resume)" "${label#*renderer=}"
    long=$(printf 'Card %0200d, 4.6' 7)
    sed -i "2s/renderer=.*/renderer=$long/" new/.%05d.png.resume
    run -0 "${job[@]}" -o new/ --frames 0-1
    says "earlier work: $long"
    says "1 frame of"
    sed -i '1s|/2|/3|' new/.%05d.png.resume
    refuses 2 "later release" grey.frag --resume -o new/
}

@test "a version 1 shard joins with today's, but makes no two of today's agree" {
    [[ $(ldd "$BUILD/shadervid") == *libavcodec.so.59* ]] || skip "FFmpeg 5 encoded the stored shard"
    job=(shadervid -q "$STORED"/grey.frag --codec ffv1)
    "${job[@]}" --shard 2/2 -o 2.mkv
    shadervid join -q "$STORED"/shard-1.mkv 2.mkv -o a.mkv
    equal "$(ffmpeg -v error -i a.mkv -vf crop=1:1:0:0,format=gray -f rawvideo - | bytes)" "0 30 60 90 120 150 180 210"
    "${job[@]}" --shard 3/4 -o 3.mkv
    "${job[@]}" --shard 4/4 -o 4.mkv --no-optimise
    refuses 4 "3.mkv and 4.mkv belong to different jobs" join "$STORED"/shard-1.mkv 3.mkv 4.mkv -o b.mkv
}

@test "a job's name tells apart inputs that are called alike" {
    mkdir day night
    cp "$STORED"/0.png day/bg.png
    cp "$STORED"/6.png night/bg.png
    shader day/buffer.frag 'c = vec4(1);'
    shader night/buffer.frag 'c = vec4(0);'
    shader a.frag 'c = texture(iChannel0, p) - texture(iChannel1, p) + texture(iChannel2, p);'
    for name in bg.png buffer.frag; do
        job=(a.frag -s 4 --resume -o "$name.png" -t "iChannel0=day/$name" -t "iChannel1=night/$name")
        shadervid -q "${job[@]}" -t "iChannel2=day/$name"
        refuses 2 "different job" "${job[@]}" -t "iChannel2=night/$name"
    done
    cp -r day elsewhere
    run -0 shadervid "${job[@]/=day/=elsewhere}" -t iChannel2=elsewhere/buffer.frag --tile 2 --threads 1
    says "0 frames"
}

@test "a job's name tells apart filters and keys that are called alike, and no default from none" {
    mkdir day night
    shader a.frag 'c = iMouse;'
    shader day/f.frag 'c = texture(iChannel0, p) * .5;'
    shader night/f.frag 'c = 1. - texture(iChannel0, p);'
    printf 'time,mouse.x,mouse.y\n0,1,1\n' > day/k.csv
    printf 'time,mouse.x,mouse.y\n0,0,0\n' > night/k.csv
    for use in then=%s/f.frag keys=%s/k.csv; do
        job=(a.frag -s 4 --resume -o "${use%=*}.png" "--${use/\%s/day}" "--${use/\%s/night}")
        shadervid -q "${job[@]}" "--${use/\%s/day}"
        refuses 2 "different job" "${job[@]}" "--${use/\%s/night}"
    done
    refuses 0 "0 frames" "${job[@]}" --keys day/k.csv --range 0:1 --fade-in 0 --warmup 0 --no-draft
}

@test "one changed bit anywhere makes a part damaged, and --resume renders it again" {
    moving
    ffmpeg -v error -f lavfi -i sine=d=0.1 tone.wav
    job=(m.frag -s 16 --audio tone.wav --shard 1/1 --codec mov:prores)
    shadervid -q "${job[@]}" -o whole.mov -o whole.mkv
    for format in mov mkv; do
        size=$(stat -c %s whole.$format)
        for offset in $((size / 3)) $((size - 1)); do
            cp whole.$format a.$format
            flip a.$format $offset
            refuses 4 "a.$format is damaged" join a.$format -o joined.mkv
        done
    done
    shadervid -q "${job[@]}" --resume -o a.mov -o a.mkv
    equal "$(frames a.mov a.mkv) $(sound a.mov)" "$(frames whole.mov whole.mkv) $(sound whole.mov)"
}

@test "a part with no sum is decoded, which finds a zeroed tail" {
    cp "$STORED"/shard-2.mp4 .
    size=$(stat -c %s shard-2.mp4)
    truncate -s $((size - 20)) shard-2.mp4
    truncate -s "$size" shard-2.mp4
    refuses 4 "shard-2.mp4 is damaged" join "$STORED"/shard-1.mp4 shard-2.mp4 -o a.mp4
    shadervid -q "$STORED"/grey.frag --shard 1/1 --format mkv -o - | cat > piped.mkv
    shadervid join -q piped.mkv -o a.mkv
    equal "$(probe a.mkv nb_read_frames)" 8
}

@test "a seam fails --strict on every resumed run, and in the shards at its two ends" {
    shader a.frag 'c = vec4(fract(iTime));'
    job=(a.frag -s 16 -r 4 --strict)
    for _ in 1 2; do refuses 3 "has a seam" "${job[@]}" --loop 1.5 --resume -o a.mp4 -o %d.png; done
    for k in 1 3; do refuses 3 "has a seam" "${job[@]}" --loop 1.5 --shard $k/3 --format null; done
    shadervid -q "${job[@]}" --loop 1 --shard 2/2 --format null
}
