#!/usr/bin/env bats
# An option takes effect or says why not. tests/unit/option_reach.c walks scenes, formats and sources.
# shellcheck disable=SC2154 # bats sets status and output
load helpers

prepare() {
    shader a.frag 'c = vec4(1);'
}

# every GROUPS: each option of those groups of --help=all, with a value that it takes.
every() {
    shadervid --help=all | awk -v groups="^($1)$" '
        BEGIN {
            n = split("WxH 16 CxR 2 K/N 1/2 ISO now BITS 8 LIST 0 NAME=V k=1 NAME=FILE k=x NAME[=V] K" \
                      " LINE:EXPR 1:p A:B 0:1 [T=]X,Y 0,0 NAME@T1-T2 a@0-1", pairs)
            for (i = 1; i < n; i += 2) usual[pairs[i]] = pairs[i + 1]
        }
        function flush() { if (name) print name (value == "" ? "" : "=" value); name = "" }
        /^Options \(/ { flush(); on = substr($2, 2, length($2) - 3) ~ groups; next }
        !on { next }
        /^          / { if (!chosen++) { split($1, choices, "|"); value = choices[1] }; next }
        match($0, /^ (-., |    )--[a-z-]+( [^ ]+)?/) {
            flush(); chosen = 0
            n = split(substr($0, RSTART, RLENGTH), words)
            takes = words[n] !~ /^--/
            name = words[n - takes]
            value = !takes ? "" : words[n] in usual ? usual[words[n]] : 2
        }
        END { flush() }' | grep -vxE -- '--(help|version|strict|json|dump-glsl|quiet|verbose|progress=auto|diagnostics=text)'
}

# heeded GROUPS COMMAND...: the options of those groups that the command does not call idle.
heeded() {
    local options
    mapfile -t options < <(every "$1")
    shadervid "${@:2}" "${options[@]}" > out 2> said || true
    for option in "${options[@]%%=*}"; do
        [[ $(< said) == *"$option has no effect"* ]] || echo "${option#--}"
    done | xargs
}

@test "every command says which of the options that it accepts do nothing in it" {
    equal "$(heeded 'scene|output|running' join absent.mp4)" "output format no-clobber timeout"
    equal "$(heeded 'compare|running' compare absent.png absent.png)" "threads timeout confine min-psnr min-patch-psnr diff"
    equal "$(heeded running devices)" timeout
    empty "$(heeded running completions no-such-shell)"
    equal "$(heeded 'output|running' info absent.frag)" "threads timeout confine no-rewrites no-optimise"
    equal "$(heeded 'output|running' absent.frag --dump-glsl)" "threads timeout confine no-rewrites no-optimise"
    equal "$(heeded 'output|running' check absent.frag)" "device threads tile pipeline timeout confine no-rewrites no-optimise"
    all=$(every 'scene|output|running' | sed 's/^--//; s/=.*//' | xargs)
    for command in render batch test watch; do equal "$(heeded 'scene|output|running' $command absent.frag)" "$all"; done
    refuses 2 "--crf has no effect in 'info' (--strict" info a.frag --crf 3 --strict
    refuses 4 "--crf has no effect in 'watch' without -o" watch absent.frag --crf 3
    refuses 4 "--min-psnr has no effect without --expect" batch absent.frag --min-psnr 3
}

@test "buffers are said not to be antialiased, but only to one who asked" {
    echo 'vec3 color_for_pixel(vec2 p, float t) { return texture(edge, p).rgb; }' > show.frag
    job=(show.frag -t edge=a.frag --strict)
    shadervid check -q "${job[@]}"
    refuses 2 "buffers, such as 'a', are not antialiased" check "${job[@]}" --samples 2
    refuses 2 "buffers, such as 'a', are not blurred" check "${job[@]}" --motion-blur 2
    sed -i '1i #pragma shadervid -D FAST' a.frag
    refuses 2 "a.frag:1:9: error: --define has no effect, since this shader is an input" check "${job[@]}"
    printf '#ifdef FAST\n#endif\n' >> a.frag
    shadervid check -q "${job[@]}" -D FAST
}

@test "an option is not idle if another job uses it, nor a pragma if the command line undoes it" {
    printf '#pragma shadervid --motion-blur 2 --shutter 1\n' | cat - a.frag > blurred.frag
    job=(-q -s 2 --frames 0 --format null --strict)
    shadervid batch "${job[@]}" a.frag blurred.frag --shutter 0.3
    refuses 1 "--shutter has no effect" batch "${job[@]}" a.frag --shutter 0.3
    shadervid "${job[@]}" blurred.frag --motion-blur 1
}

@test "steps reaches the buffer of an export that it names" {
    jq -n '{id: 257, ctype: "buffer", channel: 0} as $a | "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p)" as $reads |
        {renderpass: [{type: "image", inputs: [$a], code: ($reads + " / 255.; }")},
                      {type: "buffer", name: "Buffer A", outputs: [$a], inputs: [$a], code: ($reads + " + 1.; }")}]}' > a.json
    equal "$(raw a.json -s 1 --frames 2 -t 'Buffer A:iChannel0=self,steps=4')" "12 12 12 255"
}

@test "an error that a pragma caused names its line" {
    mkdir s
    number=0
    while read -r pragma; do
        number=$((number + 1))
        printf 'uniform sampler2D T; uniform float k;\n#pragma shadervid -D FINE\n#pragma shadervid %s\n%s\n' "$pragma" \
            'void main() { gl_FragColor = k * texture(T, uv); }' > "s/$number.frag"
    done << 'END'
-t T=absent.png
-t T=absent.frag
-t T=../a.frag,size=99999
-t T=builtin:noise,steps=2
-u k=1,2
--audio absent.wav
--audio absent.frag
--vertex absent.vert
--common absent.glsl
--mesh 2
--size 99999
--size input
--duration 99999999
--loop 99999999
--fps 60
--alpha
--date now
END
    run -1 shadervid batch s -u k=1 -o '{name}.gif' --report r.json --exclude '1[67].frag'
    run -1 shadervid batch s/1[67].frag -o '{name}.mp4' --shard 1/2 --report r2.json
    equal "$(jq -r '.jobs[] | "\(.name as $n | .message | startswith("s/\($n).frag:3:9: error: "))"' r.json r2.json | uniq -c | xargs)" "$number true"
}

@test "a folder that is not there gets a warning" {
    run -0 shadervid check a.frag -I absent --media missing
    says "-I absent: there is no such folder"
    says "--media missing: there is no such folder"
    sed -i '1i #pragma shadervid -I lost' a.frag
    refuses 4 "a.frag:1:9: error: -I lost: there is no such folder" check a.frag -I . --strict
}

@test "--timeout covers the wait for a shader on standard input" {
    mkfifo silent
    refuses 7 "waiting for the shader on standard input" - --timeout 0.1 <> silent
}

@test "a length, a date or a macro that nothing uses is warned of, and one that is used is not" {
    job=(-s 2 -d 3 --date 2020-01-01 -D A -D B=2 -o a.png)
    run -0 shadervid a.frag "${job[@]}"
    for option in duration date 'define A' 'define B=2'; do says "--$option has no effect"; done
    printf '#if defined A\n#endif\n' | cat - a.frag > tests.frag
    shader uses.frag 'c = iDate * float(B);'
    shadervid batch -q tests.frag uses.frag -s 2 -D A -D B=2 --date 2020-01-01 -o '{name}.png' --strict
    refuses 1 "--define C has no effect" batch uses.frag -s 2 -D B=2 -D C -o a.png --strict
    echo 'vec4 transition(vec2 p) { return vec4(progress); }' > fade.glsl
    shadervid -q fade.glsl a.png a.png -s 2 -d 3 --time 1 -o b.png --strict
}

@test "a reel's --hold or --overlap is warned of where no shot takes it" {
    echo 'vec4 transition(vec2 p) { return getToColor(p); }' > fade.glsl
    shadervid -q a.frag -s 16 -r 2 -d 1 -o a.png -o a.mkv
    job=(-q -s 2 --hold 2 --overlap 0.5 --strict -o b.png)
    refuses 2 "--hold has no effect" fade.glsl a.mkv a.mkv "${job[@]}"
    refuses 2 "--overlap has no effect" fade.glsl a.png "${job[@]}"
    shadervid fade.glsl a.png a.mkv "${job[@]}"
}

@test "one moment says that it replaces another under the default name, and --strict lets it" {
    run -0 shadervid -q a.frag -s 2 --time 1
    empty "$output"
    run -0 shadervid -q a.frag -s 2 --time 2 --strict
    says "replacing a.png, the default name for every --time"
    echo final > a.mp4
    refuses 0 "replacing a.mp4, the default name for every --draft" -q a.frag -s 16 -d 0.1 --draft
}

@test "a GIF does not set the rate of a still beside it, and says so where it sets a film's" {
    shader count.frag 'c = vec4(float(iFrame) / 255.);'
    shadervid -q count.frag -s 2 --time 1 -o a.png -o a.gif
    equal "$(pixel a.png 0 0)" "60 60 60 255"
    run -0 shadervid -q a.frag -s 2 -d 0.1 -o a.gif -o a.y4m --strict
    says "a.gif and a.y4m share a rate of 50 fps"
    run -0 shadervid -q a.frag -s 2 -d 0.1 -o a.gif -o a.png
    empty "$output"
}

@test "a whole number's range is written as the option would take it" {
    shader a.frag 'c = vec4(1);'
    refuses 2 "from 1 to 1000000" a.frag --accumulate 0
}

@test "a -u that matches nothing is blamed on its own pragma" {
    shader a.frag 'c = vec4(1);'
    printf '#pragma shadervid %s\n' '--size 4' '-u s=1' >> a.frag
    refuses 3 "a.frag:5:9: error: -u s: the shader has no uniform" a.frag
}
