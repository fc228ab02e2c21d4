#!/usr/bin/env bats
# glslViewer's command line, under --headless.
load helpers
load processes

# viewer_shader DECLARATIONS COLOUR
viewer_shader() {
    printf 'uniform float u_time;\nuniform vec2 u_resolution;\n%s\nvoid main() { gl_FragColor = %s; }\n' \
        "$1" "$2" > s.frag
}

@test "sequence writes the exact count, numbered from 0" {
    viewer_shader '' 'vec4(u_time / 2.0, 0, 0, 1)'
    shadervid "$PWD/s.frag" -w 6 -h 4 --headless --noncurses -x 0 -y 0 -e sequence,1,1.1,60 -e q
    equal "$(files)" "00000.png 00001.png 00002.png 00003.png 00004.png 00005.png s.frag"
    equal "$(probe 00000.png width,height)" 6,4
    near "$(pixel 00005.png 0 0)" "138 0 0 255" 1 # (1 + 5/60) / 2 x 255
}

@test "frames counts frames, at 24 a second unless told" {
    viewer_shader '' 'vec4(u_time, 0, 0, 1)'
    shadervid s.frag -s 4 --headless -E frames,6,8
    equal "$(files)" "00000.png 00001.png s.frag"
    near "$(pixel 00001.png 0 0)" "74 0 0 255" 1 # 7/24 x 255
}

@test "record, and screenshot at the default size" {
    viewer_shader '' 'vec4(1)'
    shadervid s.frag --headless -e screenshot,a.png -e q -e screenshot,late.png
    shadervid s.frag --headless -s 16 -E record,a.mp4,0,0.5,10
    equal "$(files)" "a.mp4 a.png s.frag"
    equal "$(probe a.png width,height)" 512,512
    equal "$(probe a.mp4 nb_read_frames)" 5
}

@test "defines and uniforms, from flags, commands and stdin" {
    viewer_shader 'uniform vec2 u_pair;' 'vec4(RED, u_pair.y, BLUE, 1)'
    shadervid s.frag --headless -s 1 -DRED,0.2 -e define,BLUE,0.6 -e u_pair,0,0.4 <<< screenshot,a.png
    equal "$(pixel a.png 0 0)" "51 102 153 255"
}

@test "textures by position and by name, and -vFlip for those after it" {
    shader top.glsl 'c = vec4(step(1.0, p.y));'
    shadervid -q top.glsl -s 1x2 -o 'top,white.png'
    viewer_shader 'uniform sampler2D u_tex1, u_tex0, named;
        #define AT(t) texture2D(t, gl_FragCoord.xy / u_resolution).r' 'vec4(AT(u_tex0), AT(u_tex1), AT(named), 1)'
    shadervid s.frag top,white.png -named top,white.png -vFlip top,white.png -w 1 -h 2 --headless -E screenshot,a.png
    equal "$(pixel a.png 0 0) / $(pixel a.png 0 1)" "255 0 255 255 / 0 255 0 255"
}

@test "what is not offered is refused by name" {
    viewer_shader '' 'vec4(1)'
    refuses 2 "head.ply: 3D models" s.frag head.ply --headless -E screenshot,a.png
    refuses 2 "'camera_type,ortho' is not offered" s.frag --headless -e camera_type,ortho
    refuses 2 "FROM,TO" s.frag --headless -e sequence,1
    refuses 2 "FILE,FROM,TO" s.frag --headless -e record
    refuses 2 "no command writes" s.frag --headless -e q
}
