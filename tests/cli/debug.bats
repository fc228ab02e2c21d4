#!/usr/bin/env bats
# shadervid debug: the scan for faults. trace.bats has --pixel, and
# tests/unit/planted_faults.c a fault of each kind.
# shellcheck disable=SC2154 # bats sets status and output
load helpers

# scan ARGS...: the answer is in scan.json, and the exit code in $code.
scan() {
    code=0
    shadervid debug -q --json --threads 1 -s 4x2 --frames 0 "$@" > scan.json 2> said || code=$?
}

# first FIELDS: those of the first finding, on one line.
first() {
    jq -r ".findings[0] | [$1] | map(tostring) | join(\" \")" scan.json
}

@test "a NaN is found where it begins, with its operands, a caret and a count" {
    shader a.frag $'float root = sqrt(p.x - 3.);\nc = vec4(root * 2. + 1.);'
    run -1 shadervid debug a.frag -s 4x2
    says $'a.frag:2:14: error: sqrt(-'
    says $'\n    float root = sqrt(p.x - 3.);\n                 ^\n'
    says "in 6 of 8 pixels of frame 0; it reaches the picture"
    says "1 finding in frames 0, 210 and 419"
    scan a.frag --device reference
    equal "$(first .message)" "$(first '"sqrt(\(.pixel[0] - 2.5)) gives NaN"')"
}

@test "what only looks like a fault is no finding" {
    cat > a.frag <<'END'
void set(out float x) { x = 1.; }
void mainImage(out vec4 c, in vec2 p) {
    float x = p.x - 2., later, list[2];
    vec2 part;
    set(later);
    part.x = list[1] = later;
    c = vec4(x > 0. ? sqrt(x) : pow(-x, .5), part.x + list[1], 0, 1);
    int n = int(x);
    if (n != 0 && 4 / n > 1) c.b += 1.;
    if (p.x < 2.) c.b += dFdx(p.x * p.y);
    for (int i = 0; i < n; i++) c.b += c[i];
}
END
    for device in auto reference; do
        scan a.frag --strict --device "$device"
        equal "$code $(jq -c .findings scan.json)" "0 []"
    done
}

@test "what is handed on before it is set is a finding only where the colour depends on it" {
    cat > a.frag <<'END'
void maybe(float x, out float y) { if (x > 2.) y = 1.; }
float open_ended(float x) { if (x > 2.) return 1.; }
void add(inout float sum) { sum += .2; }
struct Pair { float a, b; };
void mainImage(out vec4 c, in vec2 p) {
    float given = .5, result = open_ended(p.x), total;
    maybe(p.x, given);
    add(total);
    Pair one, other;
    one.a = .4;
    other = one;
    c = vec4(other.a + USED);
}
END
    scan a.frag --strict -D USED=0.
    equal "$code $(jq -c .findings scan.json)" "0 []"
    for case in 'given:1 4 y is not all set when its function ends' \
        'result:2 4 this function ends without returning a value' \
        'total:8 8 total is copied before all of it is set' 'other.b:11 8 one is copied before all of it is set'; do
        scan a.frag -D "USED=${case%%:*}"
        equal "$(jq '.findings | length' scan.json) $(first '.kind, .effect, .line, .pixels, .message')" "1 unset changes ${case#*:}"
        run -0 shadervid debug a.frag -s 4x2 --pixel 0,0 -D "USED=${case%%:*}"
        equal "$(grep -o '!! .*' <<< "$output")" "!! ${case#* * }"
    done
}

@test "a division by zero that is the colour is seen to change it" {
    shader a.frag 'c = vec4(float(7 / int(p.x)) * .1);'
    scan a.frag
    equal "$(first '.kind, .effect')" "division changes"
}

@test "findings that reach the picture come first, and only a NaN or --strict fails" {
    shader a.frag $'c -= c;\nc += smoothstep(9., 0., p.x);'
    scan a.frag
    equal "$code $(jq -c '[.findings[] | .line, .effect]' scan.json)" '0 [3,"changes",2,"none"]'
    scan a.frag --strict
    equal "$code" 1
    sed -i '3a c.r += 1. / floor(p.y);' a.frag
    scan a.frag
    equal "$code $(first '.line, .message, .pixels')" "1 4 1 / 0 gives inf 4"
}

@test "of several NaNs and infinities, the one in the colour gets the blame" {
    shader a.frag $'float bad = sqrt(-p.x);\nfloat tiny = 1. / exp2(p.x * 999.);\nc = vec4(bad + tiny);'
    scan a.frag --diagnostics github
    equal "$(jq -c '[.findings[] | .line, .effect]' scan.json)" '[2,"spoils",3,"none"]'
    grep '^::error file=a.frag,line=2,col=13.*::sqrt' said
}

@test "a place is the user's own, through an include, a macro and an export's tabs" {
    printf '// roots\nfloat root(float x) { return sqrt(x); }\n' > root.glsl
    printf '#include "root.glsl"\nvoid main() { gl_FragColor = vec4(root(-gl_FragCoord.x)); }' > a.frag
    scan a.frag
    equal "$(first '.file, .line, .column')" "root.glsl 2 30"
    shader b.frag $'#define LOG(x) log(x)\nc = vec4(LOG(-p.x));'
    scan b.frag
    equal "$(first '.file, .line, .column')" "b.frag 3 10"
    jq -n '[{renderpass: [{type: "common", code: "\n\nfloat f(float x) { return asin(x); }"},
        {type: "image", code: "void mainImage(out vec4 c, vec2 p) { c = vec4(f(p.x)); }"}]}]' > c.json
    scan c.json
    equal "$(first '.file, .line, .column')" "c.json (Common) 3 27"
}

@test "a NaN is followed back to the buffer and the frame that made it" {
    cat > state.frag <<'END'
#pragma shadervid -t iChannel0=self
void mainImage(out vec4 c, in vec2 p) {
    c = texelFetch(iChannel0, ivec2(p), 0);
    if (iFrame == 3 && p == vec2(2.5, 1.5)) c.g = sqrt(-p.x);
}
END
    shader a.frag 'c = texelFetch(iChannel0, ivec2(p), 0).gggg;'
    job=(a.frag -t iChannel0=state.frag --frames 9)
    scan "${job[@]}"
    equal "$code $(jq '.findings | length' scan.json)" "1 1"
    equal "$(first '.file, .line, .frame, .pixel, (.reaches[] | .pass, .frame)')" "state.frag 4 3 [2,1] state 3 a 9"
    run -1 shadervid debug "${job[@]}" -s 4x2
    says "trace one with --pixel 2,1 --frames 3 --pass 'state'"
    run -0 shadervid debug "${job[@]}" -s 4x2 --pixel 2,1 --frames 3 --pass state
    says "!! sqrt(-2.5) gives NaN"
}

@test "an endless loop is reported with its line, even in a frame that only feeds a later one" {
    cat > state.frag <<'END'
#pragma shadervid -t iChannel0=self
void mainImage(out vec4 c, in vec2 p) {
    c = texture(iChannel0, p);
    while (iFrame == 1 && c.x >= 0.) c.x++;
}
END
    scan state.frag -s 1 --frames 2
    equal "$code $(first '.kind, .line, .frame')" "1 endless 4 1"
    refuses 1 "state.frag:4:5: error: this loop seems endless" profile state.frag -s 1 --frames 1
    refuses 1 "state.frag:4:5: error: this loop seems endless" debug state.frag -s 1 --frames 2 --pixel 0,0
}

@test "debug refuses what it cannot do, and says what has no effect" {
    shader a.frag 'c = vec4(1);'
    refuses 2 "run on native or reference" debug a.frag --device cpu
    refuses 2 "--line has no effect without --pixel" debug a.frag --line 2 --strict
    refuses 2 "--samples has no effect in 'debug'" debug a.frag --samples 2 --strict
}
