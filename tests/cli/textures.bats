#!/usr/bin/env bats
# Textures that shadervid lays out or generates: text, fitted pictures and built-in ones.
load helpers

prepare() {
    shader show.frag 'c = texelFetch(iChannel0, ivec2(p), 0);'
    shader size.frag 'c = vec4(iChannelResolution[0].xy, textureSize(iChannel0, 0)) / 255.;'
}

@test "fit= places a picture in a texture of the frame's size" {
    # 32x16: red with green ends, each a quarter of its width.
    shader photo.frag 'c = abs(p.x - 16.) < 8. ? vec4(1, 0, 0, 1) : vec4(0, 1, 0, 1);'
    shadervid -q photo.frag -s 32x16 -o photo.png
    fitted() { raw show.frag -s 8x8 --alpha -t "iChannel0=photo.png,fit=$1" | in_rows 4 | sed -n "$2" | xargs; }
    equal "$(fitted cover '2p;63p')" "255 0 0 255 255 0 0 255"
    equal "$(fitted contain '9p;17p;20p;48p;49p')" "0 0 0 0 0 255 0 255 255 0 0 255 0 255 0 255 0 0 0 0"
    equal "$(fitted stretch '1p;4p;64p')" "0 255 0 255 255 0 0 255 0 255 0 255"
    equal "$(raw size.frag -s 1 --alpha -t iChannel0=photo.png,fit=cover,size=5x7)" "5 7 5 7"
    refuses 2 "pictures with fit=" show.frag -t iChannel0=photo.png,size=5x7
}

@test "fit= follows a video, keeps depth, and takes no colour from what is clear" {
    shader half.frag 'c = p.x < 4. ? vec4(1074. / 2048. * float(iFrame), 0, 0, 1) : vec4(0, 1, 0, 0);'
    shadervid -q half.frag -s 8x2 --alpha --depth 16 --frames 0-1 -o 'in/%d.png' -o 'float/%d.exr'
    shader fine.frag 'c = texture(iChannel0, vec2(.5)); c.r = fract(c.r * 100.);'
    for folder in in float; do
        near "$(raw fine.frag -s 1 --alpha -t "iChannel0=$folder/,fit=stretch,start=1,fps=1")" "113 0 0 128" 2
    done
}

@test "text: is upright, has the frame's size or its own, and keeps its commas" {
    # An L that is 10 pixels high has ink at the bottom right and the top left, and none opposite.
    equal "$(raw show.frag -s 9x12 --alpha -t iChannel0=text:L | in_rows 4 | sed -n '16p;21p;96p' |
        awk '{ print ($4 > 60) }' | xargs)" "0 1 1"
    equal "$(raw size.frag -s 1 --alpha -t 'iChannel0=text:a/b.frag,size=50x20')" "50 20 50 20"
    equal "$(shadervid info show.frag --json -t 'iChannel0=text:a, b\nc\\n\u00e9\,x=1,font=serif' |
        jq -c '.passes[0].inputs[0] | [.source, .wrap]')" '["text:a, b\nc\\né,x=1","clamp"]'
    refuses 2 "did you mean 'font'" show.frag -t iChannel0=text:a,fonts=serif
    refuses 4 "limit of 16384 a side" show.frag -s 20000x2 -o a.png -t iChannel0=text:a
}

@test "the words, the font and the fit are part of the job" {
    shadervid -q show.frag -s 4 -t iChannel0=text:a/b --resume -o a.png --depfile a.d
    grep DejaVuSans.ttf a.d
    refuses 2 "a.png" show.frag -s 4 -t iChannel0=text:c/b --resume -o a.png
    shadervid -q show.frag -s 4x2 -t iChannel0=a.png,fit=cover --resume -o b.png
    refuses 2 "b.png" show.frag -s 4x2 -t iChannel0=a.png,fit=contain --resume -o b.png
}

@test "builtin:font is upright, and builtin:noise has the values of release 1.0.0" {
    # L is character 76. It has ink at its bottom right, and none at its top right.
    shader letter.frag 'vec2 cell = vec2(76 % 16, 15 - 76 / 16);
        c = vec4(textureLod(iChannel0, (cell + vec2(.62, .25)) / 16., 0.).r,
            textureLod(iChannel0, (cell + vec2(.62, .75)) / 16., 0.).r, iChannelResolution[0].x / 1024., 1);'
    equal "$(raw letter.frag -s 1 --strict -t iChannel0=builtin:font)" "255 0 255 255"
    shader noise.frag 'c = texelFetch(iChannel0, ivec2(p) + 100, 0);'
    equal "$(raw noise.frag -s 2x1 --alpha -t iChannel0=builtin:noise)" "16 235 173 57 2 82 20 105"
}
