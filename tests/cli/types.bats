#!/usr/bin/env bats
# The front end's types, with glslang as the judge, and the values of its constants.
load helpers

# agrees SHADER OPTION=VALUE...
agrees() {
    rm -rf stages
    mkdir stages
    assert_types stages "shader=$1" "${@:2}"
    for stage in stages/*; do glslangValidator "$stage"; done
}

@test "glslang agrees with every type in the samples, as written and as rewritten" {
    for sample in "$ROOT"/samples/*.frag; do
        agrees "$sample" rewrites=no optimise=no
        agrees "$sample"
    done
}

@test "glslang agrees on every rule, conversion and kind of signature" {
    agrees "$ROOT/tests/types/every_rule.frag" rewrites=no optimise=no
    agrees "$ROOT/tests/types/every_rule.frag"
}

@test "the judge refuses a type that is too wide, too narrow or of another size" {
    shader a.frag 'uint(iFrame) + 1u;'
    agrees a.frag
    for wrong in float int uvec2; do
        sed "/svh_iFrame/s/is_uint_(is_uint_(/is_${wrong}_(is_${wrong}_(/" stages/0.frag > wrong.frag
        run ! glslangValidator wrong.frag
        says "is_${wrong}_"
    done
}

@test "a tree that is not fully typed says where" {
    shader a.frag 'c.xy = p + c;'
    run -1 assert_types . shader=a.frag
    says "a.frag:2:10: error: the tree is not fully typed"
}

# lengths GLOBALS EXPRESSION...: the length of an array that each expression sizes. The front end
# puts that number in place of .length(), so no driver works it out.
lengths() {
    local i=0 expression body=
    for expression in "${@:2}"; do
        body+="float a${i}[$expression]; if (int(gl_FragCoord.x) == $i) n = a$i.length(); "
        i=$((i + 1))
    done
    printf '#version 450\n%s\nout vec4 c;\nvoid main() { int n; %s c = vec4(n) / 255.; }\n' "$1" "$body" > a.frag
    agrees a.frag > /dev/null
    raw a.frag -s "${i}x1" | in_rows 4 | cut -d ' ' -f 1 | xargs
}

@test "any constant expression sizes an array" {
    equal "$(lengths 'struct S { vec2 v; int n[3]; }; const S s[] = {S(vec2(1), int[](2, 3, 4)), {{5, 6}, {7, 8, 9}}};
                      const mat2x3 m = mat2x3(1, 2, 3, 4, 5, 6);' \
        's[1].n[2]' 'int(s[1].v.yx.x)' 's[0].n.length() * s.length()' 's[0] == s[1] ? 1 : 2' \
        'int((m * vec2(1, 10)).z)' 'int((vec3(1, 2, 3) * m).y)' 'int(mat3(m)[2][2] + mat2(7)[1][1])' \
        '0xffffffffu / 0x10000000u' '-(-16 >> 2)' '(~0 + 0x7fffffff + 3) >> 31 & 5' '1.5 < 2 ? 3u : 4')" \
        "9 6 6 2 63 32 8 15 4 5 3"
}

@test "built-in functions of constants size an array" {
    # 1.0 is 0x3f800000 as a float, and 1.5 is 0x3e00 as a half.
    equal "$(lengths 'const mat2 m = mat2(4, 2, 7, 6);' \
        'int(sqrt(49))' 'int(pow(2., 5.))' 'clamp(9, 1, 5)' 'int(mod(-1., 4.))' 'int(length(vec2(3, 4)))' \
        'int(cross(vec3(2, 0, 0), vec3(0, 3, 0)).z)' 'int(determinant(m))' 'int(round(-100. * inverse(m)[1][0]))' \
        'int(transpose(m)[0][1])' 'int(outerProduct(vec3(1, 2, 3), vec2(5, 7))[1][2])' \
        'int(reflect(vec2(1, -8), vec2(0, 1)).y)' 'int(32. * smoothstep(0., 4., 1.))' \
        'floatBitsToInt(1.) >> 23' 'packHalf2x16(vec2(0, 1.5)) >> 24' 'int(2. * unpackHalf2x16(0x3e00u).x)' \
        'packUnorm4x8(vec4(0, .2, 0, 0)) >> 8' 'bitCount(0xf0f) + findMSB(64) + findLSB(24)' \
        '-bitfieldExtract(0xe0, 4, 4)' 'all(lessThan(ivec2(1), ivec2(2, 1))) ? 1 : 2')" \
        "7 32 5 3 5 6 10 70 7 21 8 5 127 62 3 51 17 2 2"
}
