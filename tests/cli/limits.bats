#!/usr/bin/env bats
# Past a limit the answer is a refusal, in little memory. The memory is measured; the time is not.
load helpers

# past_limit TEXT ARGS...
past_limit() {
    run -4 /usr/bin/time -o peak -f %M shadervid "${@:2}" --format null
    says "$1"
    [ -n "${SANITIZED:-}" ] || [ "$(tail -n 1 peak)" -lt 204800 ]
}

repeat() {
    awk -v text="$1" -v count="$2" 'BEGIN { while (count--) printf "%s", text }'
}

@test "docs/limits.md gives every limit of the source" {
    while read -r name value; do
        grep -q "| $value .*\`$name\`" "$ROOT/docs/limits.md" || { echo "$name $value"; return 1; }
    done < <(sed -n 's/^ *\(LIMIT_[A-Z_]*\) = \([0-9]*\),/\1 \2/p' "$ROOT/lib/base/bounds.h")
}

@test "an include cycle" {
    echo '#include "b.glsl"' > a.glsl
    echo '#include "a.glsl"' > b.glsl
    shader a.frag '#include "a.glsl"'
    past_limit "includes nest past the limit" a.frag
}

@test "includes that double at each level" {
    for i in $(seq 30); do printf '#include "%d.glsl"\n' $((i + 1)) $((i + 1)) > "$i.glsl"; done
    : > 31.glsl
    shader a.frag '#include "1.glsl"'
    past_limit "limit of 4096 includes" a.frag
}

@test "a macro that doubles itself" {
    { echo '#define M0 1.+'; for i in $(seq 60); do echo "#define M$i M$((i - 1)) M$((i - 1))"; done; } > a.frag
    echo 'void main() { M60 1.; }' >> a.frag
    past_limit "limit" a.frag
    shader a.frag "#define D(x) x x
$(repeat 'D(' 60) 1 $(repeat ')' 60)"
    past_limit "limit" a.frag
}

@test "deep brackets, blocks and chains" {
    for body in "c = $(repeat '(' 100000)" "$(repeat '{' 100000)" "c = $(repeat 'c+' 100000) c;" "$(repeat 'if (true) ; else ' 5000);"; do
        shader a.frag "$body"
        past_limit "nests past the limit" a.frag
    done
}

@test "a source file that is too long" {
    head -c 5000000 /dev/zero | tr '\0' ' ' > a.frag
    past_limit "limit of 4 MB" a.frag
}

@test "JSON that is too deep or has too many values" {
    repeat '[' 100000 > a.json
    past_limit "past the limit" a.json
    { printf '['; repeat '{},' 3000000; } > a.json
    past_limit "past the limit" a.json
}

@test "a huge ISF pass, and too many passes" {
    echo '/*{"PASSES": [{"TARGET": "big", "WIDTH": "1000000 * 1000000"}, {}]}*/ void main() {}' > a.fs
    past_limit "buffer 'big' would be" a.fs
    echo "/*{\"PASSES\": [$(repeat '{"TARGET": "t"},' 100) {}]}*/ void main() {}" > a.fs
    past_limit "limit of 64 passes" a.fs
}

@test "too much buffer memory, too many pixels and too many frames" {
    echo 'void main() { gl_FragColor = texture2D(a, uv); }' > a.frag
    cp a.frag b.frag
    cp a.frag c.frag
    past_limit "the buffers would take" a.frag -s 16384 -t a:a=b.frag -t b:a=c.frag
    past_limit "pixels a side" a.frag -s 70000x1
    past_limit "frames" a.frag -d 9999999
}

# peak ARGS...: the most memory that shadervid takes, in kB.
peak() {
    /usr/bin/time -o peak -f %M shadervid -q "$@" > /dev/null && cat peak
}

@test "memory does not grow with the frames, or with the shaders of a batch" {
    [ -z "${SANITIZED:-}" ] || skip "a sanitizer holds on to freed memory"
    mkdir few many
    shader few/1.frag 'c = vec4(fract(iTime), p / 16., 1);'
    # The driver's own memory settles within the first twenty.
    for n in $(seq 2 20); do cp few/1.frag "few/$n.frag"; done
    for n in $(seq 200); do cp few/1.frag "many/$n.frag"; done
    shadervid -q few/1.frag -s 16 -o warm.png
    equal "$(probe warm.png width)" 16
    short=$(peak few/1.frag -s 16 --frames 1-100 -o a.mp4)
    near "$(peak few/1.frag -s 16 --frames 1-5000 -o a.mp4)" "$short" $((short / 10))
    few=$(peak batch few -s 16 -o 'out/{name}.png')
    near "$(peak batch many -s 16 -o 'out/{name}.png')" "$few" $((few / 10))
}

@test "a thousand branches in a row compile in under 250 kB each" {
    [ -z "${SANITIZED:-}" ] || skip "a sanitizer holds on to freed memory"
    engine=$(shadervid devices --json | jq -r '.engines[0].id')
    [ "$engine" != reference ] || skip "there is no native device"
    local branch='if (c.x > &.) { if (c.y > d.z) { c = sqrt(c) * d; d /= c.wzyx; } else d = sqrt(d) / c; }'
    for n in 1 1000; do
        shader a.frag "vec4 d = p.yxyx; c = p.xyxy; $(seq $n | sed "s|.*|$branch|") c += d;"
        kb[n]=$(SHADERVID_CACHE='' peak a.frag -s 1 --samples 1 -o "$n.png" --device native)
        equal "$(probe "$n.png" width)" 1
    done
    [ $((kb[1000] - kb[1])) -lt 250000 ]
}

@test "30,000 keys are read in any order, and of two at one time the later holds from then on" {
    {
        seq 30000 -1 1 | awk '{ print "#pragma shadervid -u k@" $1 "=" $1 % 200 }'
        echo '#pragma shadervid -u k@20005=99'
        echo 'uniform float k; void mainImage(out vec4 c, vec2 p) { c = vec4(k / 255., 0, 0, 1); }'
    } > a.frag
    equal "$(shadervid -q a.frag -s 1 -r 1 --frames 0,20004-20006,40000 --format raw | bytes)" \
        "1 0 0 255 4 0 0 255 99 0 0 255 6 0 0 255 0 0 0 255"
    echo '#pragma shadervid --size wide' >> a.frag
    refuses 3 "a.frag:30003:" a.frag
}

@test "keys and bytes are counted over all --keys files" {
    shader a.frag 'c = vec4(a, b, d, 1);'
    sed -i '1i uniform float a, b, d;' a.frag
    { echo time,a,b,d && seq -f %.0f,1,1,1 200000; } > keys.csv
    past_limit "row 133335: past the limit of 1000000 keys" a.frag --keys keys.csv --keys keys.csv
    { printf 'time,a\n0,1\n' && head -c 9000000 /dev/zero | tr '\0' ,; } > wide.csv
    past_limit "the --keys files pass the limit of 16 MB" a.frag --keys wide.csv --keys wide.csv
}

@test "calls that nest too deep for the engine" {
    awk 'BEGIN { print "float f0(float x) { return x; }"
                 for (i = 1; i <= 30000; i++) printf "float f%d(float x){return f%d(x)+1.;}\n", i, i - 1
                 print "void mainImage(out vec4 c, vec2 p) { c = vec4(f30000(p.x)); }" }' > a.frag
    SHADERVID_CACHE='' past_limit "nest deeper than the limit" a.frag --device reference -s 2
}

@test "a comment may hold a million Markdown fences" {
    [ -z "${SANITIZED:-}" ] || skip "a sanitizer's strstr() measures the whole text"
    shader a.frag 'c = vec4(1);'
    { repeat '```\n/*\n' 1; repeat '```\n' 1000000; echo '*/'; cat a.frag; repeat '```\n' 1; } > b.frag
    equal "$(raw b.frag -s 1 --timeout 20)" "255 255 255 255"
}

@test "of 50,000 pragmas that bind one sampler the last holds" {
    shader last.frag 'c = vec4(.2, 0, 0, 1);'
    shader a.frag 'c = texture(a, p);'
    { repeat '#pragma shadervid -t a=self\n' 50000; echo '#pragma shadervid -t a=last.frag'; } >> a.frag
    equal "$(raw a.frag -s 1 --timeout 60)" "51 0 0 255"
}

@test "memory does not grow with the samplers that look in a .vedarc" {
    [ -z "${SANITIZED:-}" ] || skip "a sanitizer holds on to freed memory"
    echo "{ unused: [$(repeat '1,' 400000) 1] }" > .vedarc
    {
        echo 'uniform float time;'
        printf 'uniform sampler2D s%d;\n' {1..16}
        echo "void main() { gl_FragColor = vec4(time) $(printf '+ texture2D(s%d, vec2(0))' {1..16}); }"
    } > a.frag
    run -0 /usr/bin/time -o peak -f %M shadervid info a.frag
    says "veda"
    [ "$(tail -n 1 peak)" -lt 204800 ]
}
