#!/usr/bin/env bats
# shellcheck disable=SC2154 # start sets pid
# The preview runs in a tmux server of the test's own.
load helpers
load processes

term() {
    tmux -u -S "$BATS_TEST_TMPDIR/tmux" -f /dev/null "$@" 3>&-
}

teardown() {
    stop_started
    term kill-server 2> /dev/null || true
}

# Records the terminal's modes before and after, and the exit code.
watch() {
    cat > pane.sh << 'END'
stty -g > before
sh -c 'echo $$ > pid; exec shadervid watch "$@"' - "$@"
echo $? > code
sleep 100
END
    term new-session -d -x 60 -y 16 sh pane.sh "$@"
}

shows() {
    term capture-pane -pe | grep -F -- "$1" > /dev/null
}

lacks() {
    local screen
    screen=$(term capture-pane -pe)
    [[ $screen != *"$1"* ]]
}

# shows_colour R;G;B
shows_colour() {
    shows "38;2;$1m"
}

is_restored() {
    [ "$(term display -p '#{alternate_on} #{cursor_flag} #{wrap_flag}')" = "0 1 1" ] &&
        [ "$(stty -g -F "$(term display -p '#{pane_tty}')")" = "$(cat before)" ]
}

file_is() {
    [ -e "$1" ] && [ "$(pixel "$1" 0 0)" = "$2" ]
}

@test "reloads when the shader or an include is saved, and keeps the picture over an error" {
    echo '#define COLOUR 1, 0, 0' > colour.glsl
    shader a.frag '#include "colour.glsl"
        c = vec4(COLOUR, 1);'
    watch a.frag
    eventually shows_colour "255;0;0"
    echo '#define COLOUR 0, 1, 0' > new && mv new colour.glsl
    eventually shows_colour "0;255;0"
    shader a.frag 'c = oops;'
    eventually shows "a.frag:2:"
    shows_colour "0;255;0"
    shader a.frag 'c = vec4(0, 0, 1, 1);'
    eventually shows_colour "0;0;255"
    lacks "a.frag:2:"
    term send-keys q
    eventually test -s code
    equal "$(cat code)" 0
    is_restored
}

@test "the picture is upright, and keys pause, step and scrub" {
    shader a.frag 'c = p.y > 0.5 * iResolution.y ? vec4(float(iFrame) / 255.0, 9.0 / 255.0, 0, 1) : vec4(1);'
    watch a.frag -r 10 -d 5
    eventually shows playing
    term send-keys Space 0
    eventually shows "paused  frame 0/50"
    term send-keys Right Right .
    eventually shows_colour "3;9;0"
    term capture-pane -pe | sed -n 1p | grep -F "3;9;0m" > /dev/null
    term send-keys Up
    eventually shows_colour "13;9;0"
    term send-keys Down Down Left
    eventually shows "frame 42/50"
}

@test "a missing include is awaited, and a resized window is filled" {
    shader a.frag '#include "late.glsl"'
    watch a.frag -s 1000x100
    eventually shows "late.glsl"
    echo 'c = vec4(1, 0, 0, 1);' > late.glsl
    eventually shows_colour "255;0;0"
    top_row_is() { [ "$(term capture-pane -p | awk 'NR == 1 { print gsub(/▀/, "") }')" = "$1" ]; }
    top_row_is 60
    term resize-window -x 80 -y 16
    eventually top_row_is 80
}

@test "a save gets past a shader that never ends" {
    endless a.frag
    watch a.frag --device cpu
    eventually shows loading
    sleep 0.5
    shows loading
    shader a.frag 'c = vec4(1, 0, 0, 1);'
    eventually shows_colour "255;0;0"
}

@test "textures are watched, -o is rewritten, and --reference flashes and mixes" {
    shader flat.frag 'c = vec4(COLOUR, 1);'
    shadervid -q flat.frag -s 2 -DCOLOUR=1,0,0 -o texture.png
    shadervid -q flat.frag -s 2 -DCOLOUR=0,0,1 -o reference.png
    shader a.frag 'c = texture(iChannel0, vec2(0.5));'
    watch a.frag texture.png -s 32 -o out.png --reference reference.png
    eventually file_is out.png "255 0 0 255"
    eventually shows_colour "0;0;255"
    eventually shows_colour "255;0;0"
    term send-keys r
    eventually shows_colour "128;0;128"
    shadervid -q flat.frag -s 2 -DCOLOUR=0,1,0 -o texture.png
    eventually file_is out.png "0 255 0 255"
}

@test "the terminal is restored after Ctrl-C, and after SIGKILL" {
    shader a.frag 'c = vec4(1, 0, 0, 1);'
    for signal in INT KILL; do
        watch a.frag
        eventually shows playing
        kill -"$signal" "$(cat pid)"
        eventually test -s code
        equal "$(cat code)" $((128 + $(kill -l "$signal")))
        eventually is_restored
        server=$(term display -p '#{pid}')
        term kill-server
        eventually is_gone "$server"
        rm code
    done
}

@test "a terminal that offers kitty graphics is sent the picture in that protocol" {
    shader a.frag 'c = p.y > 0.5 * iResolution.y ? vec4(1, 0, 0, 1) : vec4(0, 0, 1, 1);'
    TERM=xterm-kitty env -u TMUX timeout 60 python3 - << 'END'
import base64, os, pty, re
child, terminal = pty.fork()
if child == 0:
    os.execlp("sh", "sh", "-c", "stty cols 8 rows 3; exec shadervid watch a.frag -s 64x32")

def read_until(pattern):
    seen = b""
    while not (found := re.search(pattern, seen, re.S)):
        seen += os.read(terminal, 1 << 16)
    return found

read_until(rb"a=q.*\x1b\[c")
os.write(terminal, b"\x1b_Gi=1;OK\x1b\\\x1b[?62c")
image = read_until(rb"\x1b_Ga=T,f=24,[^;]*s=(\d+),v=(\d+).*?m=0;.*?\x1b\\")
chunks = re.findall(rb"\x1b_G[^;]*;(.*?)\x1b\\", image[0])
assert max(map(len, chunks)) <= 4096
half = int(image[1]) * int(image[2]) // 2
assert base64.b64decode(b"".join(chunks)) == b"\xff\0\0" * half + b"\0\0\xff" * half
os.write(terminal, b"q")
read_until(rb"a=d.*\x1b\[\?1049l")
assert os.waitpid(child, 0)[1] == 0
END
}

@test "with no terminal, -o is still rewritten on each save" {
    shader a.frag 'c = vec4(1, 0, 0, 1);'
    refuses 2 "not a terminal" watch a.frag
    refuses 4 "cannot read b.frag" watch b.frag
    start watch a.frag -s 2 -o out.png > /dev/null
    eventually file_is out.png "255 0 0 255"
    shader a.frag 'c = oops;'
    eventually grep -q "a.frag:2:" "$LOG"
    shader a.frag 'c = vec4(0, 1, 0, 1);'
    eventually file_is out.png "0 255 0 255"
    kill -TERM "$pid"
    ends_with 143
}
