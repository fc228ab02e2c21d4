# For tests that run shadervid in the background.

# eventually COMMAND...: it succeeds within a minute, or PATIENCE seconds.
eventually() {
    local deadline=$((SECONDS + ${PATIENCE:-60}))
    until "$@"; do
        ((SECONDS < deadline)) || { echo "never true: $*" >&2; return 1; }
        sleep 0.02
    done
}

# A process that has ended but was never waited for counts as gone.
is_gone() {
    ! grep -qs '^State:.[^Z]' "/proc/$1/status"
}

children_of() {
    pgrep -P "$1"
}

# start ARGS...: sets `pid`. Stderr goes to $LOG, outside the test's folder.
start() {
    LOG=$BATS_TEST_TMPDIR.log
    : > "$LOG"
    # A shell has its background jobs ignore SIGINT.
    env --default-signal shadervid "$@" 2> "$LOG" 3>&- &
    pid=$!
}

# ends_with CODE: the process from `start` does.
ends_with() {
    local code=0
    eventually is_gone "$pid"
    wait "$pid" || code=$?
    pid=
    equal "$code" "$1" || { cat "$LOG" >&2; return 1; }
}

stop_started() {
    [ -z "${pid:-}" ] || kill -KILL "$pid" 2> /dev/null || true
}

# endless FILE: a shader one of whose frames takes hours. llvmpipe caps the loops of one
# invocation, so the cost comes from the pragma too. Render it with --device cpu: a GPU has no cap,
# and would hang for every program on it.
endless() {
    cat > "$1" << 'END'
#pragma shadervid --size 1024 --samples 16 --sampling full
#define MIX(v) sin(2.0 * sin(3.0 * sin(2.0 * sin(3.0 * v.yzx))))
void mainImage(out vec4 c, in vec2 p) {
    c = vec4(sin(p), 1, 1);
    while (length(c.xyz) < 9.0 + iTime) c.xyz = MIX(MIX(MIX(MIX(c))));
}
END
}

# All the files below here, hidden ones too.
files() {
    find . ! -type d | cut -c 3- | LC_ALL=C sort | paste -sd ' '
}
