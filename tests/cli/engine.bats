#!/usr/bin/env bats
# The native engine as a device: choosing it, its limits, and work that was begun without it.
# shellcheck disable=SC2153,SC2154 # engine.bash sets ENGINE, and bats status and output
load helpers
load engine
load processes

teardown() {
    stop_started
}

# A shader that the engine leaves to Mesa.
doubles() {
    printf '#version 400\nout vec4 o;\nvoid main() { o = vec4(double(gl_FragCoord.x) * .4lf); }\n' > "$1"
}

@test "devices lists the engines, and each draws under its name" {
    shader a.frag 'c = vec4(1, 0, p.x > 0., 1);'
    shadervid devices --json > listed
    equal "$(jq -r '.engines[-1].id' listed)" reference
    for id in $(jq -r '.engines[].id' listed); do
        run -0 shadervid a.frag -s 1 --format raw --frames 0 -o "$id.raw" --device "$id"
        says "on $(jq -r --arg id "$id" '.engines[] | select(.id == $id) | .renderer' listed)"
        equal "$(bytes < "$id.raw")" "255 0 255 255"
    done
    run -0 shadervid devices
    says reference
}

@test "an instruction set that cannot run is exit 6, and an unknown one exit 2" {
    shader a.frag 'c = vec4(1);'
    absent=$([ "$(uname -m)" = x86_64 ] && echo neon || echo avx2)
    refuses 6 "--device native:$absent cannot run" check a.frag --device "native:$absent"
    refuses 2 "native:avx2" check a.frag --device native:avx3
    refuses 2 "--pipeline gpu is for an OpenGL device" check a.frag --device reference --pipeline gpu
}

@test "with no executable memory it is exit 6, and the interpreter is offered" {
    need_native
    [ -z "${SANITIZED:-}" ] || skip "a sanitizer's runtime must be loaded first"
    shader a.frag 'c = vec4(0, 1, 0, 1);'
    LD_PRELOAD=$BUILD/tests/preload/no_exec.so refuses 6 "--device reference" a.frag -s 1 --device native -o a.png
    equal "$(entries)" a.frag
    equal "$(LD_PRELOAD=$BUILD/tests/preload/no_exec.so raw a.frag -s 1 --device reference)" "0 255 0 255"
}

@test "a build without LLVM says so, and draws on Mesa" {
    [ "$ENGINE" = reference ] || skip "there is a native device"
    shader a.frag 'c = vec4(1);'
    run -0 shadervid devices
    says "There is no native device"
    refuses 6 "--device native cannot run" check a.frag --device native
    run -0 shadervid -v a.frag -s 1 -o a.png
    equal "$(pixel a.png 0 0)" "255 255 255 255"
}

@test "auto takes the engine, and -v says why when it does not" {
    need_native_by_default
    shader a.frag 'c = vec4(1);'
    doubles b.frag
    echo 'void main() { gl_Position = vec4(a_position.xy, 0, 1); }' > a.vert
    run -0 shadervid a.frag -s 1 -o a.png
    says "on native ("
    for case in "a.frag --vertex a.vert:it cannot draw a mesh" "b.frag:it cannot draw double precision" \
        "a.frag --pipeline gpu:--pipeline gpu"; do
        # shellcheck disable=SC2086 # the options are words
        run -0 shadervid -v -s 1 -o a.png ${case%:*}
        says "not native: ${case#*:}"
        says "on llvmpipe"
    done
}

@test "a batch's report says what drew each job" {
    need_native_by_default
    shader a.frag 'c = vec4(1);'
    doubles b.frag
    shader c.frag 'c = nothing;'
    run -1 shadervid batch . -s 1 --frames 0 --format null --report r.json
    equal "$(jq -r '.jobs[].renderer' r.json | cut -d ' ' -f 1 | xargs)" "native llvmpipe null"
}

@test "when it is named, what it cannot draw is exit 6, and a wrong shader exit 3" {
    doubles a.frag
    refuses 6 "cannot draw double precision (a.frag:3" a.frag -o a.png --device "$ENGINE"
    says "try --device cpu"
    shader b.frag 'c = vec3(1);'
    refuses 3 "b.frag:2:" b.frag -o a.png --device "$ENGINE"
    echo 'float f(float x) { return x > 0. ? f(x - 1.) : 1.; } void main() { gl_FragColor = vec4(f(time)); }' > c.frag
    run -3 shadervid c.frag -o a.png --device "$ENGINE"
    equal "$(entries)" "a.frag b.frag c.frag"
}

@test "engines, threads, tiles and gangs all give the same bits" {
    shader a.frag 'c = texture(last, p / 50.) * .5; for (float i = 0.; i < mod(p.x, 5.); i++) c += sin(p.xyxy * i);'
    shader b.frag 'c = texture(a, p * p / 999.); if (length(p - 20.) < 15.) c = fwidth(c) + atan(c.yzwx);'
    job=(shadervid -q b.frag -t 'a=a.frag,filter=mipmap' -t a:last=self -s 141x37 --samples 2 --depth 16 --frames 2 --format hash)
    want=$("${job[@]}" --device reference --threads 1)
    engines=$(shadervid devices --json | jq -r '.engines[].id')
    [ -n "$engines" ]
    for engine in $engines; do
        equal "$("${job[@]}" --device "$engine" --threads 3)" "$want"
        equal "$(SHADERVID_GANG=16 "${job[@]}" --device "$engine" --threads 2 --tile 10)" "$want"
    done
}

@test "the sine of a uniform has the same bits when a parameter carries it" {
    cat > a.frag << 'END'
uniform vec4 u;
vec4 wave(vec4 t, float x) { vec4 turn = t * 3.; return sin(turn) * sign(x); }
void main() { gl_FragColor = vec4(equal(wave(u, gl_FragCoord.x), sin(u * 3.))); }
END
    for device in "$ENGINE" cpu; do
        equal "$(raw a.frag -s 1x1 --alpha -u u=.37,11.3,47.9,301.1 --device "$device")" "255 255 255 255"
    done
}

@test "adaptive sampling follows a hairline that runs on between the centres" {
    # It covers the top third of row 54, which is row 85 from the top, and misses the audit.
    shader a.frag 'c = vec4(p.x < 10. || p.x < 100. && abs(p.y - 54.83) < .1);'
    job=(a.frag -s 140 --samples 3 --no-optimise --device "$ENGINE")
    shadervid -q "${job[@]}" -o a.png
    equal "$(pixel a.png 99 85), $(pixel a.png 100 85)" "85 85 85 255, 0 0 0 255"
    equal "$(shadervid -q "${job[@]}" --tile 10 --threads 3 --format hash)" "$(shadervid -q "${job[@]}" --sampling full --format hash)"
}

@test "a constant in one arm of a switch has its value in the next" {
    shader a.frag 'c = vec4(0, 0, 0, 1); switch (int(p.x)) { case 1: const float k = 2.; break; case 0: c.r = k * p.x; }'
    equal "$(raw a.frag -s 1 --device "$ENGINE")" "255 0 0 255"
}

@test "a sampler that nothing has set reads no memory" {
    printf '%s\n' '#version 440' '#extension GL_ARB_bindless_texture : enable' 'out vec4 c;' \
        'void main() { sampler2D s; c = texelFetch(s, ivec2(gl_FragCoord.xy), 0); }' > a.frag
    run shadervid a.frag -s 2 -o a.png --device "$ENGINE"
    # Exit 3 is from a glslang that lacks the extension.
    [ "$status" = 3 ] || says "cannot draw a sampler that is no uniform"
}

@test "each of a hundred arms is reached; llvmpipe may warn instead" {
    shader a.frag "float r = 0.; switch (int(p.x)) { $(seq 0 99 | sed 's/.*/case &: r = &.; break;/') }
        c = vec4(r, $(seq 0 98 | sed 's/.*/p.x < &.9 ? &. :/') 99., 0, 255) / 255.;"
    want=$(seq 0 99 | sed 's/.*/& & 0 255/' | xargs)
    equal "$(raw a.frag -s 100x1 --device "$ENGINE")" "$want"
    [ "$(raw a.frag -s 100x1 --device cpu 2> warned)" = "$want" ] || grep -q 'branches' warned
}

@test "a long loop runs to its end, before a discard and in a sound; llvmpipe may warn instead" {
    count='int n = 0; for (int i = 0; i < 300; i++) for (int j = 0; j < 300 + zero; j++) n++;'
    echo "uniform int zero = 0; void main() { $count if (n < 90000) discard; gl_FragColor = vec4(1); }" > a.frag
    equal "$(raw a.frag -s 1 --device "$ENGINE")" "255 255 255 255"
    [ "$(raw a.frag -s 1 --device cpu 2> warned)" = "255 255 255 255" ] || grep -q 'loop iterations' warned

    shader b.frag 'c = vec4(1);'
    echo "vec2 mainSound(int at, float t) { if (at > 0) return vec2(0); int zero = at; $count return vec2(n == 90000 ? .5 : 0.); }" >> b.frag
    first_sample() {
        shadervid -q b.frag -d 0.01 -o a.wav --device "$1" 2> warned
        ffmpeg -v error -i a.wav -f s16le - | od -An -td2 -w2 | sed -n 's/ //g; 1p'
    }
    near "$(first_sample "$ENGINE")" 16384 1
    [ "$(first_sample cpu)" -gt 16000 ] || grep -q 'loop iterations' warned
}

@test "a sound reads a buffer as it is in frame 0, with pictures or without" {
    shader level.frag 'c = vec4(.25 + iTime / 8.);'
    shader a.frag 'c = texture(iChannel0, p);'
    echo 'vec2 mainSound(int at, float t) { return texture(iChannel0, vec2(.5)).xy; }' >> a.frag
    levels() { ffmpeg -v error -i "$1" -f s16le - | od -An -v -td2 -w2 | sort -u | tr -d ' '; }
    for device in "$ENGINE" cpu; do
        job=(shadervid -q a.frag -t iChannel0=level.frag -d 2 --fps 2 --device "$device")
        "${job[@]}" -o alone.wav
        near "$(levels alone.wav)" 8192 1
        "${job[@]}" -s 2 -o beside.wav -o a.mkv --codec ffv1
        near "$(levels beside.wav)" 8192 1
        near "$(pixel a.mkv 0 0 2)" "96 96 96 255" 2
    done
}

@test "a loop with no end is stopped by --timeout and by SIGINT" {
    shader a.frag 'c = vec4(0); while (p.x > 0.) c.x += 1.;'
    refuses 7 "--timeout" a.frag -s 64 -o a.png --device "$ENGINE" --timeout 0.3
    start -v a.frag -s 64 -o a.png --device "$ENGINE"
    eventually grep -q 'operations' "$LOG"
    kill -INT "$pid"
    ends_with 130
    equal "$(entries)" a.frag
}

@test "a long table may be read in many places" {
    {
        echo "const int table[30000] = int[]($(seq -s, 0 29999));"
        echo 'void mainImage(out vec4 c, vec2 p) { int at = int(p.x), sum = 0;'
        seq 800 | sed 's/.*/sum += table[at + &];/'
        echo 'c = vec4(sum == 800 * 801 / 2); }'
    } > a.frag
    equal "$(raw a.frag -s 1 --device reference)" "255 255 255 255"
}

@test "code does not double with each call that passes a large variable" {
    local passed
    # A struct is copied to a routine, and an array with an unknown index stays where it is.
    for passed in 'Big v:v.n' 'int[40] v:v[n & 31]'; do
        {
            echo 'struct Big { mat4 m; int n; };'
            echo "void f0(inout ${passed%:*}, int n) { ${passed#*:} = ${passed#*:} * 3 + n; }"
            for i in $(seq 18); do
                echo "void f$i(inout ${passed%:*}, int n) { f$((i - 1))(v, n); f$((i - 1))(v, n); }"
            done
            echo "void mainImage(out vec4 c, vec2 p) { int n = int(p.x) + 1; ${passed%:*}, w;"
            echo "f18(v, n); f17(w, n); c = vec4(${passed#*:} >> 19 & 255, 0, 0, 255);"
            echo "v = w; c.g = float(${passed#*:} >> 19 & 255); c /= 255.; }"
        } > a.frag
        equal "$(raw a.frag -s 1 --samples 1 --device "$ENGINE")" \
            "$("$PYTHON" -c 'print(*[(pow(3, 2**k, 2**33) - 1) >> 20 & 255 for k in (18, 17)], 0, 255)')"
    done
}

@test "huge arrays and calls that expand without end are refused" {
    shader a.frag 'float a[100000000]; a[int(p.x)] = 1.; c = vec4(a[int(p.y)]);'
    refuses 4 "limit" check a.frag --device "$ENGINE"
    shader a.frag "$(seq 9 | sed 's/.*/vec4 a&[60000]; a&[int(p.x)] = c; c += a&[int(p.y)];/')"
    refuses 4 "numbers for each pixel" check a.frag --device "$ENGINE"
    {
        echo 'float f0(float x) { return sin(x); }'
        for i in $(seq 60); do echo "float f$i(float x) { return f$((i - 1))(x) + f$((i - 1))(x + 1.); }"; done
        echo 'void mainImage(out vec4 c, vec2 p) { c = vec4(f60(p.x)); }'
    } > b.frag
    refuses 4 "expand to more than the limit" check b.frag --device "$ENGINE"
}

@test "--resume goes on with the renderer that began" {
    need_native_by_default
    shader a.frag 'c = vec4(iFrame);'
    for began in cpu:llvmpipe native:native; do
        shadervid -q a.frag -s 2 --resume -o "${began%:*}/%d.png" --frames 0 --device "${began%:*}"
        run -0 shadervid a.frag -s 2 --resume -o "${began%:*}/%d.png" --frames 0-1
        says "on ${began#*:}"
    done
}

@test "a journal or a segment of version 1 goes on with Mesa" {
    need_native_by_default
    cp -r "$ROOT"/tests/data/stored-1/. .
    run -0 shadervid -v grey.frag --resume -o %d.png
    says "not native: the work that is resumed"
    says "on llvmpipe"
    run -0 shadervid grey.frag --resume -o film.mkv --codec ffv1 --codec-option level=1
    says "on llvmpipe"
}

@test "shards from different engines join without a word, and one from Mesa is warned of" {
    shader a.frag 'c = sin(p.xyxy + iTime);'
    job=(shadervid -q a.frag -s 16 -d 0.1 --codec ffv1)
    "${job[@]}" --shard 1/2 -o first.mkv --device "$ENGINE"
    for engine in $(shadervid devices --json | jq -r '.engines[].id') cpu; do
        "${job[@]}" --shard 2/2 -o second.mkv --device "$engine"
        run -0 shadervid join -q first.mkv second.mkv -o whole.mkv
        if [ "$engine" = cpu ]; then says llvmpipe; else empty "$output"; fi
    done
}

@test "batch --expect tries Mesa before it fails, and says so" {
    need_native_by_default
    # GLSL does not say what an idle neighbour reads from an array, and the two do not agree.
    shader a.frag 'float a[9]; a[int(p.y)] = 1.; c = vec4(0); if (p.x < 1.) c = vec4(fwidth(a[int(p.x * .1 + p.y)]));'
    job=(batch a.frag -s 2 -o 'out/{name}.png' --expect 'golden/{name}.png')
    shadervid -q "${job[@]}" --update --device cpu
    mkdir scratch
    TMPDIR=$PWD/scratch run -0 shadervid "${job[@]}"
    says "it matches the reference on Mesa, but not on native"
    [ "$(pixel out/a.png 0 0)" != "$(pixel golden/a.png 0 0)" ]
    empty "$(ls -A scratch)"
    refuses 1 "dB" "${job[@]}" --device native
    shader a.frag 'c = vec4(.5);'
    refuses 1 "dB" "${job[@]}"
}

@test "a constant may call any built-in function, and the call is still checked" {
    cat > a.frag <<'END'
const mat3x2 WIDE = transpose(mat2x3(1, 2, 3, 4, 5, 6));
const float AREA = determinant(matrixCompMult(mat2(2), mat2(3))), HALF = tanh(atanh(-.4));
const int BITS = floatBitsToInt(-2.) >> 30;
const uint PACKED = packUnorm2x16(vec2(0, 1)) >> 28;
const bvec2 ENDLESS = isinf(vec2(intBitsToFloat(0x7f800000), 1));
void mainImage(out vec4 c, vec2 p) {
    c = vec4(WIDE[2].x + AREA, -255. * HALF, int(PACKED) + BITS, ENDLESS.x ? 255 : 0) / 255.;
}
END
    equal "$(raw a.frag -s 1 --samples 1 --device "$ENGINE")" "39 102 14 255"
    shader a.frag 'c.rgb = normalize(vec3(1, 2, 3, 4));'
    refuses 3 "a.frag:2:" check a.frag --device "$ENGINE"
}

@test "a constant may be the inverse of a matrix, and a shader may have its own inverse" {
    shader a.frag 'c = vec4(HALVES * vec2(.4, .8), inverse(p.x, 2.), 1);'
    sed -i '1i const mat2 HALVES = inverse(mat2(2));\nfloat inverse(float a, float b) { return a / b; }' a.frag
    equal "$(raw a.frag -s 1 --samples 1 --device "$ENGINE")" "51 102 64 255"
}
