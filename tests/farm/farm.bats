#!/usr/bin/env bats
# The scripts in samples/farm. A task is killed in each, and the film must equal a single run's.
load ../cli/helpers
load ../cli/processes
load cluster

# Lossless, and costly enough for a shard to be caught part-way.
OPTIONS=(--size 320x180 --fps 30 --duration 6 --codec ffv1 --samples 6 --sampling full)

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    shader 'the film.frag' 'c = vec4(fract(p / 64.0 + iTime), float(iFrame) / 255.0, 1);'
    shadervid -q 'the film.frag' "${OPTIONS[@]}" -o whole.mkv
    export SHADERVID=$BATS_TEST_DIRNAME/shadervid-killed-once
}

teardown() {
    stop_cluster "$BATS_TEST_TMPDIR/cluster"
}

frame_hashes() {
    ffmpeg -v error -i "file:$1" -f framemd5 - | grep -v '^#'
}

film_is_whole() {
    equal "$(cat tried/status)" 137
    equal "$(probe "$1" nb_read_frames)" 180
    equal "$(frame_hashes "$1")" "$(frame_hashes "$BATS_FILE_TMPDIR/whole.mkv")"
}

@test "Slurm: an array, a killed task and a dependent join" {
    start_cluster "$BATS_TEST_TMPDIR/cluster"
    CPUS=1 WAIT=1 timeout 300 "$ROOT/samples/farm/slurm.sh" 3 'my film.mkv' \
        "$BATS_FILE_TMPDIR/the film.frag" "${OPTIONS[@]}" || { tail ./*.parts/*.log; false; }
    film_is_whole 'my film.mkv'
}

@test "GNU parallel: a killed shard is tried again" {
    echo : > hosts
    PARALLEL_HOME=$PWD timeout 300 "$ROOT/samples/farm/parallel.sh" hosts 3 'my film.mkv' \
        "$BATS_FILE_TMPDIR/the film.frag" "${OPTIONS[@]}"
    film_is_whole 'my film.mkv'
    [ ! -e 'my film.mkv.parts' ]
}

@test "the GitHub workflow passes actionlint" {
    if command -v actionlint; then
        actionlint "$ROOT/samples/farm/github-actions.yml"
    elif command -v micromamba; then
        local prefix=$BUILD/actionlint
        [ -x "$prefix/bin/actionlint" ] ||
            micromamba create -qy -p "$prefix" --override-channels -c conda-forge actionlint
        "$prefix/bin/actionlint" "$ROOT/samples/farm/github-actions.yml"
    else
        skip "neither actionlint nor micromamba is installed"
    fi
}
