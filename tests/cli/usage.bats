#!/usr/bin/env bats
# The command line, help, completions, the man page and the small subcommands.
load helpers

red() {
    shader red.frag 'c = vec4(1, 0, 0, 1);'
}

long_options() {
    shadervid --help=all | sed -n 's/^ \(-.,\|   \) --\([a-z-]*\).*/\2/p'
}

@test "every GNU spelling of an option means the same" {
    red
    for spelling in '--size 2x1' --size=2x1 '-s 2x1' -s2x1 '-qs 2x1' '-s 9 -s 2x1'; do
        # shellcheck disable=SC2086 # a spelling may be two words
        equal "$(raw red.frag $spelling)" "255 0 0 255 255 0 0 255"
    done
    mv red.frag ./-red.frag
    equal "$(raw -s 1 -- -red.frag)" "255 0 0 255"
}

@test "a slip is refused, with the nearest word" {
    red
    refuses 2 "--duration" red.frag --durration 1
    refuses 2 "unknown option --dur" red.frag --dur 1
    refuses 2 "did you mean --size?" red.frag -size 4
    refuses 2 "did you mean 'batch'?" bacth .
    refuses 2 "need --headless" red.frag -w 4
    refuses 2 "--size needs a value" red.frag --size
    refuses 2 "'shadervid batch'" red.frag --jobs 2
    refuses 2 "'shadervid batch'" .
    refuses 2 "--progress json" check red.frag --json
    refuses 2 "leave out 'batch'" batch red.frag --dump-glsl
    refuses 2 "no shader" -q
}

@test "a file may have a subcommand's name, and a folder does not hide one" {
    shader info 'c = vec4(0, 1, 0, 1);'
    equal "$(raw info -s 1)" "0 255 0 255"
    mkdir check
    run -0 shadervid check info
    says "info: ok"
}

@test "- reads the shader from stdin" {
    red
    equal "$(raw - -s 1 < red.frag)" "255 0 0 255"
    shader bad.frag 'c = oops;'
    run -3 shadervid check - < bad.frag
    says "stdin:2:"
}

@test "the closing line names the file, frames and time; -q drops it and --no-quiet undoes that" {
    red
    run -0 shadervid red.frag -s 16 --frames 0-2 -o red.mp4 -q --no-quiet
    [[ ${lines[-1]} =~ ^red.mp4:\ 3\ frames\ of\ 16x16\ on\ .+,\ [0-9.]+\ kB,\ in\ [0-9.]+\ s$ ]]
    run -0 shadervid red.frag -s 16 -o red.png -q
    empty "$output"
}

@test "JSON progress is one object a line, errors too" {
    red
    shadervid red.frag -s 16 --frames 0-4 -o red.mp4 --progress json -v 2> events
    equal "$(jq -c . events | wc -l)" "$(wc -l < events)"
    equal "$(jq -c 'select(.event == "progress") | [.done, .total]' events | tail -1)" "[5,5]"
    equal "$(tail -1 events | jq -c '[.event, .outputs, .frames]')" '["done",["red.mp4"],5]'
    run -4 shadervid $'missing\xff.frag' --progress json
    equal "$(jq -c '[.event, .status]' <<< "$output")" '["error",4]'
}

@test "the bar is drawn on one line and erased" {
    red
    run -0 shadervid red.frag -s 16 --frames 0-4 --format null --progress bar
    says "] rendering 5/5 frames, 100%"
    equal "${#lines[@]}" 1
}

@test "check goes through a folder, past a failure" {
    mkdir s
    shader s/a.frag 'c = oops;'
    shader s/b.frag 'c = vec4(1);'
    echo 'float half_of(float x) { return x / 2.0; }' > s/library.glsl
    run -3 shadervid check s
    [[ $output == *$'\n's/a.frag:2:*": error: "* ]]
    says "s/b.frag: ok"
    says "passed over s/library.glsl"
    says "2 checked, 1 failed"
}

@test "info lists uniforms, and --json is JSON" {
    printf 'uniform float gain;\nvoid mainImage(out vec4 c, vec2 p) { c = vec4(gain); }\n' > a.frag
    run -0 shadervid info a.frag -s 32x16 -r 25 -d 2
    says "size     32x16"
    says "frames   50 at 25 a second"
    [[ $output =~ uniform\ +float\ +gain ]]
    equal "$(shadervid info --json a.frag | jq -r .dialect)" shadertoy
}

@test "--dump-glsl prints and writes nothing" {
    red
    run -0 shadervid red.frag --dump-glsl
    says "#version"
    [ ! -e red.mp4 ]
}

@test "devices names the same renderers in both forms" {
    run -0 shadervid devices
    says "$(shadervid devices --json | jq -r '.devices[0].renderer')"
}

@test "compare reports the PSNR" {
    shader a.frag 'c = vec4(vec3(100.0 / 255.0), 1);'
    shader b.frag 'c = vec4(vec3(110.0 / 255.0), 1);'
    shadervid batch -q a.frag b.frag -s 4 -o '{name}.png'
    run -0 shadervid compare a.png a.png
    equal "$output" "1 frame, identical"
    run -1 --separate-stderr shadervid compare --json a.png b.png
    near "$(jq .psnr <<< "$output")" 28.13 0.01 # 20 log10(255 / 10)
    refuses 2 "two files" compare a.png
}

@test "compare gives no score to pictures of unlike sizes" {
    shader a.frag 'c = vec4(1);'
    for side in 4 8; do shadervid -q a.frag -s $side -o $side.png; done
    run -1 --separate-stderr shadervid compare 4.png 8.png
    empty "$output"
    run -1 --separate-stderr shadervid compare --json 4.png 8.png
    equal "$(jq -c '[.match, .worst_frame, .psnr]' <<< "$output")" "[false,null,null]"
}

@test "--help fits one screen, with three examples" {
    run -0 shadervid --help
    (($(wc -l <<< "$output") <= 24 && $(wc -L <<< "$output") <= 80))
    equal "$(grep -c '^  shadervid ' <<< "$output")" 3
    run -0 shadervid batch --help
    says "--exclude"
    [[ $(shadervid --version) =~ ^shadervid\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
}

@test "the man page has an entry for every option and subcommand" {
    equal "$(long_options | wc -l)" "$(grep -c '^    {{".*"\(scene\|output\|running\|batch\|test\|compare\|watch\|debug\|profile\)"' "$ROOT/lib/options/table.c")"
    for name in $(long_options); do
        grep -Eq "^\.It .*Fl -$name( |\$)" "$ROOT/man/shadervid.1" || { echo "no --$name"; false; }
    done
    for name in $(shadervid --help | sed -n '2s/.* //p' | tr '|' ' '); do
        grep -q "^\.It Cm $name" "$ROOT/man/shadervid.1" || { echo "no $name"; false; }
    done
}

@test "bash completes options, keywords and subcommands" {
    complete_line() {
        bash -c 'eval "$(shadervid completions bash)"
            COMP_WORDS=(shadervid "$@") COMP_CWORD=$#; _shadervid; echo "${COMPREPLY[*]}"' - "$@"
    }
    equal "$(complete_line --samp)" "--samples --sampling"
    equal "$(complete_line --sampling f)" full
    equal "$(complete_line --sampling = a)" adaptive
    equal "$(complete_line ba)" batch
}

@test "fish completes options and keywords" {
    shadervid completions fish > script.fish
    equal "$(HOME=$PWD fish --no-config -c 'source script.fish; complete -C "shadervid --sampling f"' | cut -f 1)" full
}

@test "zsh is given a specification of every option" {
    shadervid completions zsh > _shadervid
    run -0 zsh -fc '_arguments() { print -l -- "$@" }; source ./_shadervid'
    says "*--sampling=[where the grid is shaded (adaptive)]:MODE:(adaptive full)"
    equal "$(grep -c '^\*--' <<< "$output")" "$(long_options | wc -l)"
}
