#!/usr/bin/env bats
# The native engine's lookups and buffers, against arithmetic and llvmpipe.
load helpers
load engine

# texels COUNT SEED: bytes with no pattern that could hide a wrong index.
texels() {
    LC_ALL=C awk -v n="$1" -v x="$2" 'BEGIN { while (n--) printf "%c", 1 + (x = (x * 75 + 74) % 65537) % 255 }'
}

# picture FILE WIDTH HEIGHT SEED
picture() {
    { echo "P6 $2 $3 255"; texels $(($2 * $3 * 3)) "$4"; } > "$1"
}

# as_on_llvmpipe TYPE FILE LOOKUP...: a row for each lookup, with `at` from below -1 to above 2. A
# sampler is named after its filter and its wrap.
as_on_llvmpipe() {
    local options=() row=0 name device
    {
        echo '#version 400'
        while read -r name; do
            echo "uniform $1 $name;"
            options+=(-t "$name=$2,filter=${name%_*},wrap=${name#*_}")
        done < <(grep -oE '(nearest|linear|mipmap)_[a-z]+' <<< "${*:3}" | sort -u)
        echo 'out vec4 o; void main() { vec2 p = gl_FragCoord.xy; int i = int(p.x);'
        echo 'vec3 at = fract(p.x * vec3(.1371, .3719, .6133)) * 3.7 - 1.4, dx = vec3(.5, 0, 0);'
        for lookup in "${@:3}"; do echo "{ vec4 v = vec4($lookup); if (int(p.y) == $((row++))) o = v; }"; done
        echo '}'
    } > a.frag
    for device in "$ENGINE" cpu; do
        raw a.frag -s "32x$row" --device "$device" "${options[@]}" | in_rows 128 | tac > "$device.txt"
    done
    row=0
    for lookup in "${@:3}"; do
        row=$((row + 1))
        near "$(sed -n "${row}p" "$ENGINE.txt")" "$(sed -n "${row}p" cpu.txt)" 2 || { echo "$lookup"; false; }
    done
    equal "$(sort -u cpu.txt | wc -l)" "$row"
}

@test "a picture is read as on llvmpipe, with every filter and wrap" {
    picture a.ppm 8 6 1
    as_on_llvmpipe sampler2D a.ppm textureLod\({nearest,linear,mipmap}_{clamp,repeat,mirror}', at.xy, at.z * 2.)'
}

@test "every form of lookup is as on llvmpipe" {
    picture a.ppm 8 8 2
    s=mipmap_repeat
    as_on_llvmpipe sampler2D a.ppm "texture($s, p / 4. + .1)" "texture($s, p / 4. + .1, -.5)" \
        "textureOffset($s, p / 16., ivec2(3, -2))" "textureProj($s, vec3(p + .3, 4))" "textureProj($s, vec4(p, 9, 32))" \
        "textureGrad($s, at.xy, dx.xy, dx.yx / 2.)" "textureGradOffset($s, at.xy, dx.yy, dx.yx / 2., ivec2(1, 2))" \
        "textureLodOffset($s, at.xy, 1.5, ivec2(-1, 1))" "textureProjLod($s, vec3(at.xy, 2), .25)" \
        "textureProjGrad($s, vec3(at.xy, 3), dx.xy / 2., dx.yy)" "textureLodOffset(nearest_clamp, at.xy, 0., ivec2(-5, 4))" \
        "texelFetch($s, ivec2(i % 11 - 1, i / 4), 0)" "texelFetchOffset($s, ivec2(i % 3, i / 11), 1, ivec2(1, 0))" \
        "textureGather($s, at.xy, 2)" "textureGatherOffset(linear_clamp, at.xy, ivec2(2, -1))" \
        "textureGather(linear_mirror, at.xy, 1)" "vec4(textureSize($s, 1) * i, textureSize($s, 3).x * 50, 99) / 99."
}

@test "a volume is read as on llvmpipe" {
    { printf 'BIN\0\10\0\0\0\4\0\0\0\4\0\0\0\4\0\0\0'; texels 512 3; } > a.bin
    as_on_llvmpipe sampler3D a.bin texture\({nearest,linear}_{clamp,repeat,mirror}', at)' \
        'textureLod(mipmap_repeat, at, at.x + 1.)' 'textureGrad(mipmap_repeat, at, dx, dx.yyx)' \
        'textureLodOffset(linear_repeat, at, 0., ivec3(1, -2, 3))' 'texelFetch(linear_repeat, ivec3(i % 9, i / 9, i % 5), 0)'
}

@test "a cube map is read as on llvmpipe, across its edges too" {
    for face in 0 1 2 3 4 5; do picture "a_$face.ppm" 8 8 $((face + 4)); done
    mv a_0.ppm a.ppm
    as_on_llvmpipe samplerCube a.ppm texture\({nearest,linear}_clamp', at - .45)' \
        'texture(linear_clamp, vec3(1, .9 + p.x / 160., at.z / 3.))' 'texture(linear_clamp, vec3(at.z / 3., -.9 - p.x / 160., -1))' \
        'textureGather(linear_clamp, vec3(at.xy / 5., 1), 1)' \
        'textureLod(mipmap_clamp, vec3(at.xy / 5., -1), p.x / 32.)' 'textureGrad(mipmap_clamp, vec3(at.xy / 5., 1), dx, dx.yxy)'
}

@test "a filter has more than eight bits, on llvmpipe too" {
    printf 'P5 2 1 255 de' > a.pgm
    shader a.frag 'c = vec4(texture(iChannel0, vec2(.25 + p.x / 16., .5)).r * 255. - 100.);'
    for device in "$ENGINE" cpu; do
        near "$(raw a.frag -t iChannel0=a.pgm -s 8x1 --device "$device" | in_rows 4 | cut -d' ' -f1 | xargs)" \
            "16 48 80 112 143 175 207 239" 1
    done
}

@test "a coordinate that is not finite reads a texel, and not a NaN" {
    printf 'P6 2 2 255\n333333333333' > a.ppm
    cat > a.frag <<< '#version 330
        uniform sampler2D a, b, c; uniform float zero; out vec4 o;
        void main() {
            vec2 at = vec2(int(gl_FragCoord.x) - 1) / zero;
            o = vec4(texture(a, at).r, texture(b, at).r, texture(c, at).r, 1);
        }'
    equal "$(raw a.frag -s 3x1 --device "$ENGINE" -u zero=0 -t a=a.ppm,filter=mipmap,wrap=repeat \
        -t b=a.ppm,filter=linear,wrap=clamp -t c=a.ppm,filter=linear,wrap=mirror)" "51 51 51 255 51 51 51 255 51 51 51 255"
}

@test "16-bit and float textures keep their precision through a filter" {
    printf 'P5 2 1 65535 \x80\x00\x80\x10' > a.pgm
    printf 'Pf\n2 1\n-1.0\n\x00\x00\x20\xc1\x00\x00\xc8\x42' > a.pfm # -10 and 100
    shader a.frag 'vec2 at = vec2(.25 + (p.x - .5) / 4., .5);
        c = vec4(texture(a, at).r * 65535. - 32768., texture(b, at).r + 20., textureLod(b, at, 1.).r, 255) / 255.;'
    equal "$(raw a.frag -t a=a.pgm -t b=a.pfm,filter=mipmap -s 3x1 --device "$ENGINE")" "0 10 45 255 8 65 45 255 16 120 45 255"
}

# buffer TYPE ID CODE LOOKUP: an export whose picture is worked out from one buffer.
buffer() {
    jq -n --arg type "$1" --argjson id "$2" --arg code "$3" --arg show "void mainImage(out vec4 c, vec2 p) { $4 }" '
        [{channel: 0, ctype: $type, id: $id, src: "", sampler: {filter: "nearest", wrap: "clamp"}}] as $inputs |
        {Shader: {info: {id: "abc123"}, renderpass: [
            {type: "image", name: "", code: $show, inputs: $inputs, outputs: [{id: 37, channel: 0}]},
            {type: $type, name: "", code: $code, inputs: [], outputs: [{id: $id, channel: 0}]}]}}' > a.json
}

@test "a cube buffer holds halves" {
    buffer cubemap 41 'void mainCubemap(out vec4 c, vec2 p, vec3 from, vec3 ray) { c = vec4(2049, 2051, 1e5, 1); }' \
        'c = texture(iChannel0, vec3(1)); c = vec4(c.rg - 2000., isinf(c.b), 255) / 255.;'
    equal "$(raw a.json -s 1 --device "$ENGINE")" "48 52 1 255"
}

@test "an ISF buffer holds bytes" {
    echo '/*{"PASSES": [{"TARGET": "a"}, {}]}*/
        void main() { gl_FragColor = PASSINDEX == 0 ? vec4(100.4 / 255., 7, -1, 1) :
            (IMG_THIS_PIXEL(a) - vec4(100. / 255., .8, -.2, 0)) * vec4(255, 1, 1, 1); }' > a.fs
    equal "$(raw a.fs -s 1 --device "$ENGINE")" "0 51 51 255"
}

@test "a pixel that a buffer discards keeps what it held two frames before" {
    buffer buffer 257 'void mainImage(out vec4 c, vec2 p) { if (iFrame > 1 && p.x > 1.) discard; c = vec4(iFrame + 10); }' \
        'c = vec4(texelFetch(iChannel0, ivec2(p), 0).r / 255., 0, 0, 1);'
    equal "$(raw a.json -s 2x1 --frames 2,5 --device "$ENGINE")" "12 0 0 255 10 0 0 255 15 0 0 255 11 0 0 255"
}
