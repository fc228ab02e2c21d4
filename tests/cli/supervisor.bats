#!/usr/bin/env bats
# shellcheck disable=SC2154 # start sets pid
# However a render is stopped: the right code, no hang, nothing left over, and the old file intact.
load helpers
load processes

prepare() {
    shader a.frag 'c = vec4(fract(p / 16.0 + iTime), 0, 1);'
    echo old > out.mp4
}

teardown() {
    stop_started
}

start_long_render() {
    start a.frag -d 10000 -o out.mp4 --progress json "$@"
    eventually grep -q '"done":[1-9]' "$LOG"
    worker=$(children_of "$pid")
}

is_untouched() {
    equal "$(files)" "a.frag out.mp4"
    equal "$(cat out.mp4)" old
}

@test "signals at seeded random moments" {
    RANDOM=2024
    for round in 1 2 3; do
        for signal in INT TERM HUP; do
            start a.frag -s 32 -d 10000 -o out.mp4
            eventually grep -qs shadervid "/proc/$pid/comm"
            sleep "0.$(printf %03d $((RANDOM % (round * round * 60))))"
            kill -"$signal" "$pid"
            ends_with $((128 + $(kill -l "$signal")))
            is_untouched
        done
    done
}

@test "SIGTERM may come many times, and to the worker too" {
    start_long_render -s 32
    kill -TERM "$pid" "$worker"
    for _ in 1 2 3; do kill -TERM "$pid" 2> /dev/null || true; done
    ends_with 143
    is_untouched
}

@test "a stopped sequence holds whole pictures only" {
    start a.frag -s 32 -d 10000 -o frames/
    eventually test -e frames/00003.png
    kill -TERM "$pid"
    ends_with 143
    empty "$(find frames -type f ! -name '[0-9][0-9][0-9][0-9][0-9].png')"
    local last
    last=$(find frames -type f | sort | tail -1)
    equal "$(probe "$last" width,nb_read_frames)" 32,1
}

@test "under --resume, SIGTERM keeps the work" {
    local line=(a.frag -s 32 -r 10 -d 10000 --resume -o film.mkv --progress json)
    start "${line[@]}"
    eventually grep -Eq '"done":[0-9]{2}' "$LOG"
    kill -TERM "$pid"
    ends_with 143
    [ ! -e film.mkv ]
    [ -n "$(find film.mkv.resume -type f -size +1k)" ]
}

@test "a shader that never ends is stopped by --timeout" {
    endless a.frag
    refuses 7 "--timeout" a.frag --device cpu --timeout 1 -o out.mp4
    is_untouched
}

@test "a worker that cannot answer is killed" {
    start_long_render -s 32
    kill -STOP "$worker"
    kill -TERM "$pid"
    ends_with 143
    is_gone "$worker"
    is_untouched
}

@test "a crashed worker is exit 6" {
    ulimit -c 0
    ASAN_OPTIONS=handle_segv=0 TSAN_OPTIONS=handle_segv=0 start_long_render -s 32
    # Twice, since a driver's own handler may take the first and expect the fault to recur.
    kill -SEGV "$worker"
    sleep 0.1
    kill -SEGV "$worker" 2> /dev/null || true
    ends_with 6
    grep -q "the renderer crashed" "$LOG"
    is_untouched
}

# STRIDE=1 makes every one fail in turn.
@test "an allocation that fails inside FFmpeg is exit 6" {
    [ -z "${SANITIZED:-}" ] || skip "a sanitizer has an allocator of its own"
    echo 'vec2 mainSound(float t) { return vec2(sin(t * 999.)); }' >> a.frag
    trials=0
    for ((at = 1; ; at += ${STRIDE:-41})); do
        FAIL_AT=$at LD_PRELOAD=$BUILD/tests/preload/scarce.so \
            run shadervid -q a.frag -s 16 -d 0.04 --device reference -o out.mp4
        rm struck || break
        equal "$status $output" "6 shadervid: error: out of memory"
        is_untouched
        trials=$((trials + 1))
    done
    [ "$trials" -ge 5 ]
    equal "$status $(probe out.mp4 nb_read_frames)" "0 3"
}

@test "when the command is killed outright, its worker cleans up and ends" {
    start_long_render -s 32
    kill -KILL "$pid"
    ends_with 137
    eventually is_gone "$worker"
    is_untouched
}

@test "a closed pipe, a closed stdout and a full device are exit 5" {
    run bash -c 'shadervid -q a.frag -s 64 -d 1000 -o - | head -c 100 > /dev/null; exit "${PIPESTATUS[0]}"'
    equal "$status" 5
    run -5 bash -c 'shadervid -q a.frag -s 4 --frames 0 --format raw >&-'
    run -5 bash -c 'shadervid --help > /dev/full'
    says "standard output"
}

@test "a file size limit is exit 5" {
    run -5 capped 1024 -q a.frag -s 64 -d 2 -o out.mp4
    is_untouched
}
