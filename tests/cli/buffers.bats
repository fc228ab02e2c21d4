#!/usr/bin/env bats
# Buffers, state, textures and uniforms.
load helpers

# pass FILE OPTIONS BODY: a shader with its own main and a pragma. `o` is its colour.
pass() {
    printf '#pragma shadervid %s\n#define AT(s) texelFetch(s, ivec2(0), 0)\nout vec4 o;\nvoid main() { %s }\n' "$2" "$3" > "$1"
}

# A 2x2 picture: red and green above, blue and half-clear white below.
quarters() {
    printf '\xff\0\0\xff\0\xff\0\xff\0\0\xff\xff\xff\xff\xff\x80' | ffmpeg -v error -f rawvideo -pix_fmt rgba -s 2x2 -i - "$1"
}

@test "a buffer reads its own last frame, an earlier one's present and a later one's last" {
    pass a.frag '-t a=self -t b=b.frag' 'o = vec4(AT(a).x + 1., AT(b).x, 0, 0);'
    pass b.frag '-t a=a.frag' 'o = AT(a);'
    pass show.frag '-t a=a.frag -t b=b.frag' 'o = vec4(AT(a).x, AT(b).x, AT(a).y, 255) / 255.;'
    equal "$(raw show.frag -s 1 --frames 0,1,7)" "1 1 0 255 2 2 1 255 8 8 7 255"
    equal "$(raw show.frag -s 1 --frames 7 -t show:a=a.frag,order=2)" "8 7 7 255"
}

@test "buffers run after what they read, whatever their names" {
    pass z.frag '' 'o = vec4(frame + 5);'
    pass a.frag '-t z=z.frag' 'o = AT(z);'
    pass show.frag '-t a=a.frag' 'o = AT(a) / 255.;'
    equal "$(raw show.frag -s 1 --frames 3)" "8 8 8 255"
    equal "$(shadervid info --json show.frag | jq -c '[.stateful, .passes[].name]')" '[false,"z","a","show"]'
}

@test "a buffer is 32-bit float, starts at zero and knows its size on frame 0" {
    pass a.frag '-t a=self' 'o = frame == 0 ? vec4(-3.5, 1000000.25, AT(a) == vec4(0), aResolution == resolution) : AT(a);'
    pass show.frag '-t a=a.frag,size=5x3' 'o = vec4(AT(a) == vec4(-3.5, 1000000.25, 1, 1) && aResolution == vec2(5, 3));'
    equal "$(raw show.frag -s 1 --frames 1)" "255 255 255 255"
}

@test "scale sizes a buffer, and steps have their own frame, time and delta" {
    pass a.frag '-t a=self' 'o = vec4(frame, time * 4., AT(a).z + time_delta, resolution.x);'
    pass show.frag '-t a=a.frag,steps=4,scale=.5' 'o = AT(a) / 255.;'
    equal "$(raw show.frag -s 6x1 -r 1 --frames 2 --alpha | cut -d' ' -f1-4)" "11 11 3 3"
}

@test "any frames of a shader with state equal those of the whole run" {
    pass life.frag '-t last=self,wrap=repeat,filter=nearest' '
        float n = 0.; for (int i = 0; i < 9; i++) n += texture(last, uv + vec2(i % 3 - 1, i / 3 - 1) / resolution).x;
        o = vec4(frame == 0 ? fract(dot(gl_FragCoord.xy, gl_FragCoord.yx) * .123) < .4 : n == 3. || n == 4. && texture(last, uv).x > 0.);'
    pass show.frag '-s 40x30 -r 10 -d 4 -t life=life.frag,filter=nearest' 'o = texture(life, uv);'
    shadervid -q show.frag --format hash > whole
    [ "$(sort -u -k2 whole | wc -l)" -gt 30 ]
    equal "$(shadervid -q show.frag --format hash --frames 30-39 --tile 14 --samples 2)" "$(tail -n 10 whole)"
    equal "$(shadervid -q show.frag --format hash --frames 9,4)" "$(sed -n 10p whole; sed -n 5p whole)"
    equal "$(shadervid -q show.frag --format hash --time 2)" "$(sed -n 21p whole)"
}

@test "catching up draws the buffers only" {
    pass a.frag '-t a=self' 'o = AT(a) + 1.;'
    pass show.frag '-t a=a.frag' 'o = AT(a);'
    run -0 shadervid -v show.frag -s 4 --frames 50 --format null
    says "samples: 1.00 a pixel"
}

@test "a final pass can read itself" {
    pass a.frag '-t last=self' 'o = AT(last) + 2. / 255.;'
    equal "$(raw a.frag -s 1 --frames 0,4)" "2 2 2 255 10 10 10 255"
}

@test "-u reaches the final pass and passes that leave the name unset, or the pass it names" {
    echo 'uniform float k;' > common.glsl
    pass own.frag '-u k=1' 'o = vec4(k);'
    pass open.frag '' 'o = vec4(k);'
    pass show.frag '--common common.glsl -u k=2 -t a=own.frag -t b=open.frag' 'o = vec4(k, AT(a).x, AT(b).x, 255) / 255.;'
    equal "$(raw show.frag -s 1 -u k=7)" "7 1 7 255"
    equal "$(raw show.frag -s 1 -u k=7 -u own:k=9)" "7 9 7 255"
    refuses 2 "there is no pass 'other'" show.frag -u other:k=1
}

@test "-u sets every kind of uniform" {
    cat > a.frag <<'END'
#version 400
struct Light { vec2 at; int power; };
uniform bool b; uniform uint u; uniform ivec2 i; uniform vec4 color; uniform mat2x3 m; uniform double d;
uniform float list[3]; uniform vec2 pairs[2]; uniform Light lights[2];
out vec4 o;
void main() {
    o = vec4(b && u == 4000000000u && i == ivec2(-1, 2) && unpackDouble2x32(d) == uvec2(0x9999999Au, 0x3FB99999u),
             color == vec4(1, .2, 0, 1),
             m[1] == vec3(4, 5, 6) && list[2] == 3., pairs[1].y == 8. && pairs[0].x == 0. && lights[1].power == 5);
}
END
    equal "$(raw a.frag -s 1 --alpha -u b=true -u u=4000000000 -u i=-1,2 -u 'color=#ff3300' -u m=1,2,3,4,5,6 -u d=.1 \
        -u list=1,2,3 -u 'pairs[1]=7,8' -u 'lights[1].power=5' 2> /dev/null)" "255 255 255 255"
}

@test "keys are joined by straight lines, and hold beyond their ends" {
    echo 'uniform float k; void main() { gl_FragColor = vec4(k, time, 0, 255) / 255.; }' > a.frag
    equal "$(raw a.frag -s 1 -r 1 --frames 0-4 -u k@3=30 -u k@1=10 -u time=9 | cut -d' ' -f1,2,5,9,13,17)" "10 9 10 20 30 30"
}

@test "a wrong uniform, count or sampler is explained" {
    echo 'uniform vec3 tint; uniform sampler2D photo; void main() { gl_FragColor = tint.xyzz * texture2D(photo, uv); }' > a.frag
    refuses 2 "did you mean 'tint'?" a.frag -u tnit=1,1,1
    refuses 2 "takes 3 values, not 2" a.frag -u tint=1,1
    refuses 2 "did you mean 'photo'?" a.frag -t foto=builtin:noise
    run -0 shadervid check a.frag
    says "reads photo, which is unbound"
    says "reads the uniform tint, which nothing sets"
    refuses 4 "--strict" check a.frag --strict
}

@test "a picture is upright, keeps its alpha, and can be flipped" {
    quarters q.png
    pass a.frag '--alpha --size input' 'o = texture(q, uv);'
    equal "$(raw a.frag -t q=q.png)" "255 0 0 255 0 255 0 255 0 0 255 255 255 255 255 128"
    equal "$(raw a.frag -t q=q.png,flip=no | cut -d' ' -f1-4)" "0 0 255 255"
}

@test "filter and wrap are obeyed" {
    quarters q.png
    pass a.frag '' 'o = vec4(texture(q, vec2(1.25, .75)).r, texture(q, vec2(1.75, .75)).r, texture(q, vec2(.4, .75)).r, 1);'
    near "$(raw a.frag -s 1 -t q=q.png)" "0 0 179 255" 1
    equal "$(raw a.frag -s 1 -t q=q.png,wrap=repeat,filter=nearest)" "255 0 255 255"
    equal "$(raw a.frag -s 1 -t q=q.png,wrap=mirror,filter=nearest)" "0 255 255 255"
    pass a.frag '' 'o = textureLod(q, vec2(.1), 1.);'
    near "$(raw a.frag -s 1 -t q=q.png,filter=mipmap)" "128 128 128 255" 1
}

@test "a still goes up once" {
    quarters q.png
    pass a.frag '-t q=q.png' 'o = texture(q, uv);'
    equal "$(shadervid -v a.frag -s 2 -d .2 --format null 2>&1 | grep -c '^uploaded q.png')" 1
}

@test "MEDIA goes to the inputs in order, and no further" {
    quarters q.png
    echo 'uniform sampler2D first, second; void main() { gl_FragColor = vec4(firstResolution.x, secondResolution.x, 0, 255) / 255.; }' > a.frag
    ffmpeg -v error -i q.png -s 7x7 big.png
    equal "$(raw a.frag -s 1 big.png q.png)" "7 2 0 255"
    refuses 2 "put -o before it" a.frag q.png q.png out.mp4
    refuses 2 "shadervid batch" a.frag a.frag
    refuses 4 "gone.png" a.frag gone.png
}

@test "the date is fixed, and moves with the time" {
    shader a.frag 'c = vec4(iDate.x - 2000., iDate.yz, iDate.w * 4.) / 255.;'
    equal "$(raw a.frag -s 1 -r 4 --frames 0,5 --alpha)" "0 0 1 0 0 0 1 5"
    equal "$(raw a.frag -s 1 -r 4 --frames 5 --alpha --date 2024-02-29T23:59:59)" "24 2 1 1"
}

@test "--loop fits one period exactly, and warns if it is not the shader's" {
    shader a.frag 'c = vec4(.5 + .5 * sin(iTime), fract(iTime / 6.283185307 + .001), 0, 1);'
    # 2 pi at 1 fps is 7 frames, each 1/7 of the period on.
    equal "$(raw a.frag -s 1 -r 1 --loop 2pi --frames 0-6 2>&1 | cut -d' ' -f2,6,26)" "0 37 219"
    run -0 shadervid a.frag -s 1 -r 1 --loop 5 --format null
    says "the loop has a seam"
}
