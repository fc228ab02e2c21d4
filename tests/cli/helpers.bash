# Loaded by every bats file. Each test runs in an empty folder of its own.
# shellcheck disable=SC2154 # bats sets status and output
bats_require_minimum_version 1.5.0

ROOT=$(realpath "$BATS_TEST_DIRNAME/../..")
BUILD=${BUILD:-$ROOT/build}
PATH=$BUILD:$PATH
# The one that the system's packages, such as NumPy, are for. Another may come first on the PATH.
PYTHON=${PYTHON:-/usr/bin/python3}

# A file that needs more before each test defines prepare(), and leaves this alone.
setup() {
    cd "$BATS_TEST_TMPDIR" || return
    lose_no_failure
    if declare -F prepare > /dev/null; then prepare; fi
}

# Bash forgets a failure in a pipe, in $(...) or in <(...). From here on it fails the test, so a
# pipe must be read to its end: `sed -n 1p` for `head -1`, and `grep > /dev/null` for `grep -q`.
lose_no_failure() {
    local bats_trap
    eval "bats_trap=($(trap -p ERR))"
    set -o pipefail
    trap 'exit 1' USR1
    # shellcheck disable=SC2064 # bats's own handler is put in now
    trap "${bats_trap[2]}; report_from_subshell" ERR
}

report_from_subshell() {
    [ "$BASHPID" != $$ ] || return 0
    echo "failed in a subshell: $BASH_COMMAND" >&2
    kill -USR1 $$
}

# shader FILE BODY: a mainImage whose colour is `c` and whose coordinate is `p`.
shader() {
    printf 'void mainImage(out vec4 c, in vec2 p) {\n%s\n}\n' "$2" > "$1"
}

# Bytes on stdin as decimal numbers on one line.
bytes() {
    od -An -v -tu1 | xargs
}

# in_rows N: the words on stdin, N to a line. xargs -n would start a process for each line.
in_rows() {
    tr ' ' '\n' | awk -v n="$1" '{ printf "%s%s", $0, NR % n ? " " : "\n" }'
}

# raw ARGS...: frame 0's RGBA bytes, top row first.
raw() {
    shadervid -q --format raw --frames 0 "$@" | bytes
}

# pixel FILE X Y [FRAME]: "R G B A" as ffmpeg decodes it. Y counts from the top.
pixel() {
    ffmpeg -v error -i "file:$1" -frames:v 1 -f rawvideo \
        -vf "select=eq(n\\,${4:-0}),scale=flags=accurate_rnd+full_chroma_int,format=rgba,crop=1:1:$2:$3" - | bytes
}

# probe FILE ENTRIES: facts of the first video stream, with frames counted by decoding.
probe() {
    ffprobe -v error -count_frames -select_streams v:0 -show_entries "stream=$2" -of csv=p=0 "file:$1"
}

# equal GOT WANT. Two commands that print nothing agree, so an empty value is refused.
equal() {
    [ -n "$2" ] || { echo "nothing to compare '$1' with; 'empty' checks for that" >&2; return 1; }
    [ "$1" = "$2" ] || { printf 'got:  %s\nwant: %s\n' "$1" "$2" >&2; return 1; }
}

empty() {
    [ -z "$1" ] || { printf 'got: %s\nwant nothing\n' "$1" >&2; return 1; }
}

# near "GOT..." "WANT..." TOLERANCE
near() {
    awk -v got="$1" -v want="$2" -v most="$3" 'BEGIN {
        count = split(want, w)
        if (!count || split(got, g) != count) exit 1
        for (i in w) {
            if (g[i] !~ /^-?\.?[0-9]/ || w[i] !~ /^-?\.?[0-9]/) exit 1
            if (g[i] - w[i] > most || w[i] - g[i] > most) exit 1
        }
    }' || { printf 'got:  %s\nwant: %s, within %s\n' "$1" "$2" "$3" >&2; return 1; }
}

# says TEXT: the last `run` printed it.
says() {
    [[ -n $1 && $output == *"$1"* ]] || { printf 'no "%s" in:\n%s\n' "$1" "$output" >&2; return 1; }
}

# refuses CODE TEXT ARGS...: shadervid exits with CODE and says TEXT.
refuses() {
    run "-$1" shadervid "${@:3}"
    says "$2"
}

# capped BYTES ARGS...: shadervid on a disk where no file can outgrow BYTES. ThreadSanitizer maps a
# file in TMPDIR over libLLVM's constants if it can make one, and would die of SIGBUS.
capped() {
    TMPDIR=/nonexistent MESA_SHADER_CACHE_DISABLE=true prlimit "--fsize=$1" shadervid "${@:2}" 2>&1 | cat
    return "${PIPESTATUS[0]}"
}

# Everything in the current folder, hidden files too, on one line.
entries() {
    find . -mindepth 1 -maxdepth 1 -printf '%f\n' | LC_ALL=C sort | xargs
}
