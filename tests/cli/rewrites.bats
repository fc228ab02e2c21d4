#!/usr/bin/env bats
# What browsers define and desktop GL does not. Each shader is white if it behaves as in a browser.
load helpers

# holds GLOBALS BODY CONDITION [OPTIONS]. `one` is 1, but the compiler cannot know it.
# The engine does some of this by itself and llvmpipe none, and some rewrites are for llvmpipe alone.
holds() {
    printf 'uniform float one;\n%s\nvoid mainImage(out vec4 c, vec2 p) {\n%s\nc = vec4(%s);\n}\n' "$1" "$2" "$3" > a.frag
    local device
    for device in ${DEVICES:-auto cpu}; do
        equal "$device $(raw a.frag -s 4x2 -u one=1 --device "$device" "${@:4}" | in_rows 1 | sort -u)" "$device 255"
    done
}

@test "a variable is zero each time its declaration runs" {
    holds 'float global; float f() { float x; x += one; return x; }' \
        'float sum; for (int i; i < 3; i++) { float inner; inner += one; sum += inner + f(); } global += one;' \
        'sum == 6. && global == 1.'
}

@test "arrays, matrices and structs are zero too" {
    holds 'struct S { vec2 v; int n[2]; }; const ivec2 N = ivec2(20, 5); S all[2];' \
        'float sum; for (int i = 0; i < 2 * int(one); i++) {
             float small[3], big[N.x * N.y]; mat2 m; S S;
             sum += small[2] + big[99] + m[1][1] + S.v.y + float(S.n[1]) + all[1].v.x;
             small[2] = big[99] = m[1][1] = S.v.y = one; S.n[1] = 1; }' 'sum == 0.'
}

@test "an out parameter starts at zero" {
    holds 'void maybe(out float x) { if (one < 0.) x = 5.; }' 'float y = 7.; maybe(y);' 'y == 0.'
    shader a.frag 'c += .2;'
    equal "$(raw a.frag -s 1 --alpha)" "51 51 51 51"
}

@test "a function that ends without return gives zero" {
    holds 'vec2 f(float x) { if (x > 0.) return vec2(3); }' 'vec2 a = f(one), b = f(-one);' 'a.x == 3. && b == vec2(0)'
}

@test "every precision is 32 bits" {
    holds 'precision mediump float;' 'lowp float x = 300. * one;' 'x * x + x == 90300.'
}

@test "an index is clamped" {
    holds '' 'float a[4] = float[](1., 2., 3., 4.); vec3 v = vec3(5, 6, 7); int i = int(one);' \
        'a[-i] == 1. && a[i * 1000000] == 4. && v[i * 3] == 7. && a[uint(i)] == 2.'
}

@test "texelFetch out of range is zero" {
    holds '' 'int i = int(one);' \
        'texelFetch(iChannel0, ivec2(-i, 0), 0) == vec4(0) && texelFetch(iChannel0, ivec2(256 * i, 0), 0) == vec4(0)' \
        -t iChannel0=builtin:noise
}

@test "pow takes the magnitude of its base, and stays constant" {
    holds 'const float K = pow(-2., 2.); float sized[int(K + .5)];' '' \
        'abs(pow(-2. * one, 3. * one) - 8.) < .001 && abs(pow(-3. * one, 2.) - 9.) < .001 && sized.length() == 4'
}

@test "pow is 1 at a power of 0, exact at 1, 2 and 4, and infinite for 0 to a negative power" {
    holds '' 'float z = one - 1., x = 7. * one;' \
        'pow(z, z) == 1. && pow(vec4(x), vec4(0, 1, 2, 4) * one) == vec4(1, 7, 49, 2401) && pow(x, 2.) == 49. &&
         pow(z, .5) == 0. && pow(z, -1.) > 1e38 && pow(vec2(z), vec2(-2. * one)).y > 1e38'
}

@test "atan(0, 0) is 0" {
    holds '' 'float z = one - 1.;' 'atan(z, z) == 0. && atan(vec2(z), vec2(z)) == vec2(0) && abs(atan(one, z) - 1.5708) < .001'
}

@test "smoothstep with equal edges is a step" {
    holds 'float soft(float blur, float x) { return smoothstep(.5, .5 + blur, x); }' '' \
        'smoothstep(.5, .5, one) == 1. && smoothstep(.5, .5, -one) == 0. && soft(0., one) == 1. && soft(0., -one) == 0.'
}

@test "smoothstep with reversed edges falls, and tanh of a large number is 1" {
    holds '' '' 'smoothstep(1., 0., .25 * one) == .84375 && tanh(1000. * one) == 1.'
}

@test "a global may be set from a uniform, and changes with it" {
    echo 'float a = iTime * 2.; const float b = a + 1.; void mainImage(out vec4 c, vec2 p) { c = vec4(a, b, 0, 255) / 255.; }' > a.frag
    equal "$(raw a.frag -s 1 -r 1 --frames 1-2)" "2 3 0 255 4 5 0 255"
}

@test "a global that a sample changes is fresh for the next sample" {
    echo 'float g = .2; void mainImage(out vec4 c, vec2 p) { g += .2; c = vec4(g + float(fract(p.x) < .3) * .6); }' > a.frag
    equal "$(raw a.frag -s 130 --samples 3 | in_rows 4 | sort -u)" "153 153 153 255"
}

@test "names that another version reserves are free to use" {
    holds 'float round(float x) { return 7.; } float inverse(float x) { return 1. / x; }
           float noise3(float x) { return x; } float fma(float x) { return x; } struct Pair { float input, filter; };' \
        'float sample = 1., buffer = 2., shared = 3., packed = 4., texture = 5., sv_color = 6.; Pair pair = Pair(1., 2.);' \
        'round(one) + inverse(.5) + noise3(sample) + fma(buffer) + shared + packed + texture + sv_color + pair.filter == 32.'
}

@test "a shader's overload of a built-in function leaves the others in reach" {
    holds 'float max(float a, float b, float c) { return max(a, max(b, c)); } float mix(float a) { return -a; }' '' \
        'max(1., 3. * one, 2.) == 3. && mix(one) == -1. && mix(0., 4., .5) == 2.'
}

@test "#extension may come after code" {
    holds 'float early;
#extension GL_OES_standard_derivatives : enable
#extension GL_ARB_gpu_shader5 : enable' '' 'dFdx(p.x) == one'
}

@test "--no-rewrites leaves the code as it was written" {
    shader a.frag 'float unset; c = vec4(pow(unset, 2.));'
    run -0 shadervid --dump-glsl a.frag
    says "float unset = float(0);"
    run -0 shadervid --dump-glsl --no-rewrites a.frag
    says "float unset;"
    says "pow(unset, 2.)"
}

@test "what depends on time alone moves to the vertex stage, and keeps its value" {
    cat > a.frag <<'END'
float turned(float x, float angle) { return x * cos(angle); }
void mainImage(out vec4 c, vec2 p) {
    float half_way = iTime / 2., changed = iTime;
    changed += floor(p.x) * 3.14159265;
    c = vec4(turned(p.x, half_way) * .8, turned(.4, floor(p.x) * 3.14159265 / 3.), abs(cos(changed) * .4), 1);
}
END
    run -0 shadervid --dump-glsl a.frag
    says "flat in float sv_steady0"
    # At time 2 pi / 3, cos(time / 2) is 1/2 and |cos(time)| is 1/2.
    for device in auto cpu; do
        equal "$(raw a.frag -s 2x1 --start 2/3pi --device $device)" "51 102 51 255 153 51 51 255"
    done
}

@test "a loop that is tested at its end runs as often as before" {
    holds '' 'int n = int(one), none = 0, odd = 0, w = 0;
        for (int i = 0; i < n - 1; i++) none++;
        for (int i = 0; i < 100 * n; i++) { if (i % 2 == 0) continue; if (i > 50) break; odd++; }
        while (w++ < 40 * n) {}' 'none == 0 && odd == 25 && w == 41'
}

@test "the quick sine and cosine are within a millionth, and stay out of hashes" {
    # sin and cos of 0.5 and of -2.5, to seven places.
    holds '' 'vec2 x = vec2(.5, -2.5) * one * (p.x / p.x);' \
        'distance(sin(x), vec2(.4794255, -.5984721)) < 1e-6 && distance(cos(x), vec2(.8775826, -.8011436)) < 1e-6 && cos(x.x - x.x * one) == 1.'
    shadervid --dump-glsl a.frag -u one=1 | grep '(sv_quick_sin(x)' > /dev/null
    shader a.frag 'float s = sin(p.x); c = vec4(fract(s * 43758.5));'
    run -0 shadervid --dump-glsl a.frag
    says "s = sin(p.x)"
}

@test "a division by a fixed number multiplies by its reciprocal" {
    # In floats 41 * (1 / 41) is the number just under 1.
    holds 'float fixed_one = 40. + 1.; const vec2 K = vec2(41);' \
        'float n = 41. * one, m = n; m /= 41.; mat2 both = mat2(n) / 41.;' \
        'n / 41. < 1. && n / fixed_one < 1. && m < 1. && (vec2(n) / K).y < 1. && both[1][1] < 1. && 41. / 41. == 1.'
    holds '' 'mat2 m = mat2(2, 4, 6, 8) * one / mat2(2, 2, 2, 2); int whole = int(7. * one) / 2;' \
        'm == mat2(1, 2, 3, 4) && whole == 3'
}

@test "a division by a zero that the compiler can see gives infinity" {
    holds 'struct S { float blur; } s; float over(float a, float b) { return a / b; }' 's = S(0.);' \
        'one / 0. > 1e30 && over(-one, 0.) < -1e30 && clamp(one / s.blur, 0., 1.) == 1. && over(one, 4.) == .25'
}

@test "a whole divisor of zero acts as one with every bit set" {
    holds '' 'int z = int(one) - 1, n = 7; n /= z;' \
        '7 / z == -7 && n == -7 && 7u / uint(z) == 0u && 7u % uint(z) == 7u && ivec2(8) / ivec2(z, z + 2) == ivec2(-8, 4)'
}

@test "asin and acos are within a millionth" {
    # asin(1/2) is pi/6, and acos(-1/2) is 2 pi/3.
    holds '' '' 'abs(asin(.5 * one) - .5235988) < 1e-6 && abs(acos(vec2(-.5 * one)).y - 2.0943951) < 1e-6 && asin(one - 1.) == 0. && acos(one) == 0.'
}

@test "dot adds from the left" {
    # 1e8 + 1 rounds to 1e8, so the order decides whether the 1 is kept.
    holds 'uniform vec4 v, ones;' '' 'dot(v.xyz, ones.xyz) == 1. && dot(v, ones) == 1. && dot(v.zyx, ones.xyz) == 0.' \
        -u v=1e8,-1e8,1,0 -u ones=1,1,1,1
}

@test "length, distance, normalize and reflect add from the left too" {
    # The squares are 2^24 and ones. From the left each 1 is rounded away; added first, they count.
    holds 'uniform vec4 v;' '' \
        'length(v) == 4096. && distance(v, v - v) == 4096. && normalize(v).x == 1. && reflect(v.xyz, v.xyz).x == -137438953472.' \
        -u v=4096,1,1,1
}

@test "on the CPU, arithmetic is done in the order that it is written" {
    # 1e8 + 1 rounds to 1e8, so each of these is 2 from the left and another number in any other order.
    local DEVICES=cpu sum globals='uniform float big, low; float same(float x) { return x; } struct S { float x; };'
    for sum in 'big + low + 2.' 'big + 1. + low + 2.' 'one + one + big + low + one + one'; do
        holds "$globals float result() { return $sum; } void give(out S s) { s.x = $sum; }" \
            "float local = $sum, chosen = one > 0. ? $sum : 0., tested; S s; give(s); if ($sum == 2.) tested = 2.;
             float hoisted = exp2(log2(one)) * ($sum);" \
            "local == 2. && chosen == 2. && tested == 2. && hoisted == 2. && result() == 2. && s.x == 2. && same($sum) == 2." \
            -u big=1e8 -u low=-1e8
    done
    holds 'uniform float huge, tiny;' '' 'one + 1e8 == 1e8 && huge * tiny * 1e20 < 1e21' -u huge=1e30 -u tiny=1e-30
}

@test "mix goes from its first value by a share of the difference" {
    # 1 - 1e8 rounds to -1e8, so the 1 is lost even at a weight of 1.
    DEVICES=cpu holds '' '' 'mix(1e8 * one, one, one) == 0. && mix(vec2(2, 4), vec2(6, 4), .25 * one) == vec2(3, 4) &&
        isnan(mix(1., 1., 1. / (one - 1.))) && mix(2., 3., one > 0.) == 3.'
}

@test "a 2x2 block shares its derivatives" {
    # The slope of x y along x is y, which is 0.5 in the lower row of the block.
    holds '' 'vec2 block = floor(p / 2.) * 2. + .5; float v = p.x * p.y;' \
        'dFdx(v) == block.y && dFdy(v) == block.x && fwidth(v) == block.x + block.y'
}

@test "a value keeps what it held when its pixel left the loop" {
    # Each pixel leaves on another pass. With no exit ahead of `last`, Mesa 22 goes on changing it.
    local step='last = grown(x); x += 1.; if (x > p.x) break;' loop
    for loop in "for (int i = 0; i < 100; i++) { $step }" "do { $step } while (x < 99.);" \
        "for (;;) { $step }" "while (true) { $step }" 'while (last = grown(x), x += 1., x < p.x) {}'; do
        holds 'float grown(float x) { int j = int(one); float y; do { y = x * 3.; x += 1.; } while (++j < 4); return y; }' \
            "float x, last; $loop" 'last == floor(p.x) * 3. + 6.'
    done
}

@test "a continue in a switch within switches goes on with the loop" {
    local inner='switch (i) { case 0: default: case 2: if (p.x > 3.) continue; }'
    for inner in "$inner" "switch (i) { case 0: default: $inner }"; do
        holds '' "int n; for (int i = 0; i < 3; i++) {
            switch (int(p.x)) { case 0: default: $inner case 9: n += 4; } n += 16; }" \
            'n == (p.x > 3. ? 0 : 60)' --timeout 60
    done
}

# Mesa 22 gets this wrong, and Mesa 26 right.
@test "a bool keeps what it held when its pixel left two loops" {
    DEVICES=reference holds '' 'bool big; int x = int(p.x), n = x;
        for (int i = 0; i < 3 && one > 0.; i++) {
            int j;
            do { int k; do { big = n * n % 7 > 2; n++; } while (++k < x); } while (++j < x);
            if (big) break;
        }' 'n == ivec4(3, 3, 6, 30)[x]'
}

@test "a shader with many loops in a row compiles" {
    export MESA_SHADER_CACHE_DISABLE=true
    DEVICES=cpu holds 'float climb(float x) { for (int i = 80; i != 0; --i) { x += 1.; if (x > 20.) break; } return x - 20.; }
           float sum(float x) { float s; for (int i = 0; i < 40; i++) s += max(x, float(i)); return s - 780.; }' \
        "float x = floor(p.x); $(printf 'x = sum(climb(x)); %.0s' {1..20})" 'x == 1.' --timeout 100
}

@test "a division by a zero that arises at run time has that zero's sign" {
    holds '' 'float zero = one - 1., minus = uintBitsToFloat(0x7fffffffu + uint(one)), x = one; x /= minus;' \
        'one / zero > 1e38 && one / -zero < -1e38 && -one / minus > 1e38 && x < -1e38 && (one / vec2(zero, minus)).y < -1e38'
}

@test "a compound assignment is its long form, whatever its target" {
    holds 'struct S { ivec2 v[2]; };' \
        'int n = int(one), a[2]; S s; ivec3 v = ivec3(-7); float f[2]; a[0] = a[1] = s.v[1].y = -7; f[1] = 41. * one;
         a[0] %= 3 * n; a[n] /= n - 1; s.v[n].y %= 3; v[n] %= 3; v.zx %= ivec2(5, -4); f[n] /= 41.;' \
        'a[0] == 2 && a[1] == 7 && s.v[1].y == 2 && v == ivec3(-3, 2, 3) && f[1] < 1.'
}

@test "a compound assignment's target has its side effects once" {
    local option
    for option in --rewrites --no-rewrites; do
        holds 'int calls = 0; int next() { return calls++; } ivec2 g = ivec2(4); int early = g[next()] += 3;' \
            'int i = 0; mat2 m = mat2(one); ivec3 v = ivec3(10); v[i++] += 5; v[next()] *= 2;
             float got = m[i][i--] -= 3.; for (int k = 0; k < 2; v[k++] += 1) {}' \
            'v == ivec3(16, 21, 10) && i == 0 && calls == 2 && got == -2. && m[1][1] == -2. && early == 7 && g == ivec2(7, 4)' "$option"
    done
}

@test "an int becomes a float before any rewrite sees it" {
    holds 'float half_of(float x) { return x / 2; }' 'int n = int(4. * one);' \
        '1 / sqrt(n) == .5 && 1 / floor(n) == .25 && 7 / mod(n + 2, n) == 3.5 && half_of(n - 1) == 1.5 && pow(-n, 2) == 16. && 9 / abs(n) == 2'
}

@test "a rewrite reaches what any built-in function gives" {
    holds '' 'mat2 m = mat2(41. * one);' \
        'transpose(m)[0][0] / 41. < 1. && outerProduct(vec2(one, 2), vec2(3, 4))[int(9. * one)].y == 8. && pow(-unpackUnorm4x8(uint(255. * one)).x, 3.) == 1.'
}
