#!/usr/bin/env bats
# Each host's shaders, detected without a flag.
load helpers

dialect() {
    shadervid info --json "$@" 2> /dev/null | jq -r .dialect
}

# flat FILE COLOUR [SIZE]
flat() {
    ffmpeg -v error -f lavfi -i "color=$2:s=${3:-4x4},format=rgb24" -frames:v 1 "$1"
}

# tab TYPE OUTPUT_ID BODY [INPUTS]: one pass in the API's shape.
tab() {
    jq -n --arg type "$1" --argjson id "$2" --arg code "$3" --argjson inputs "[${4:-}]" \
        '{type: $type, name: "", code: $code, inputs: $inputs, outputs: [{id: $id, channel: 0}]}'
}

# input CHANNEL KIND ID [FILE] [VFLIP]
input() {
    printf '{"channel":%s,"ctype":"%s","id":%s,"src":"/media/a/%s","sampler":{"filter":"nearest","wrap":"clamp","vflip":"%s"}}' \
        "$1" "$2" "$3" "${4:-}" "${5:-true}"
}

export_of() {
    jq -s '{Shader: {ver: "0.1", info: {id: "abc123"}, renderpass: .}}'
}

image() {
    echo "void mainImage(out vec4 c, vec2 p) { $1 }"
}

@test "pasted Shadertoy code has every uniform, and the old names" {
    shader a.frag 'uint bits = 6u >> 1; c = vec4(
        iTime == 1.5 && iGlobalTime == 1.5 && iTimeDelta == .5 && iFrameRate == 2. && iFrame == 3,
        iMouse == vec4(0) && iSampleRate == 44100. && iDate.x == 2000. && iResolution == vec3(1) && bits == 3u,
        iChannelResolution[1] == vec3(256, 3, 1) && iChannelResolution[0].x == 0. && iChannelTime[1] == 0.,
        texture2D(iChannel1, p).x == 0. && textureLod(iChannel1, p, 0.).x == 0. && HW_PERFORMANCE == 1);'
    equal "$(raw a.frag -s 1 -r 2 --frames 3 --alpha -t iChannel1=builtin:keyboard)" "255 255 255 255"
}

@test "all three shapes of export give one picture, with buffers in the list's order" {
    {
        tab image 37 "$(image 'c = vec4(AT(iChannel0).x, AT(iChannel2).xy, 255) / 255.;')" "$(input 2 buffer 257),$(input 0 buffer 258)"
        tab common 0 '#define AT(s) texelFetch(s, ivec2(0), 0) // no newline'
        tab buffer 257 "$(image 'c = vec4(AT(iChannel0).x + 1., AT(iChannel1).x, 0, 0);')" "$(input 0 buffer 257),$(input 1 buffer 258)"
        tab buffer 258 "$(image 'c = AT(iChannel0);')" "$(input 0 buffer 257)"
    } | export_of > api.json
    jq '[.Shader | walk(if type == "object" then with_entries(.key |= ({ctype: "type", src: "filepath"}[.] // .))
         elif . == 257 then "4dXGR8" elif . == 258 then "XsXGR8" else . end)]' api.json > browser.json
    jq '{numShaders: 2, shaders: [(.[0] | .info.id = "other" | .renderpass |= .[:1]), .[0]]}' browser.json > all.json
    iconv -t UTF-16 api.json > UTF16.JSON
    for shader in api.json browser.json UTF16.JSON "all.json --id abc123"; do
        # shellcheck disable=SC2086 # one has an option
        equal "$(raw $shader -s 1 --frames 4)" "5 5 4 255"
    done
    refuses 2 "pick one with --id" all.json
}

@test "mainImage may be a macro, in a file or in any tab of an export" {
    echo '#define mainImage(o, u) o.rg = u * .4' > a.frag
    equal "$(raw a.frag -s 1 --samples 1)" "51 51 0 255"
    {
        tab image 37 '#define mainImage(o, u) o = texelFetch(iChannel0, ivec2(u), 0)' "$(input 0 buffer 257)"
        tab buffer 257 '#define mainImage(o, u) { o.b = u.x * .8; } // no newline'
    } | export_of > a.json
    equal "$(raw a.json -s 1)" "0 0 102 255"
    printf 'const float color = .2, at = .4;\n#define mainImage(o, u) o.rg = vec2(color, at)\n' > a.frag
    equal "$(raw a.frag -s 1)" "51 102 0 255"
    refuses 3 "a.frag:2:9: error:" check a.frag -D 'vec2(a,b)=zork'
}

@test "iCh0 to iCh3 describe the channels" {
    flat p.png 0x330000 6x4
    shader a.frag 'c = vec4(texture(iCh1.sampler, p).r * 255., iCh1.size.x, iCh1.loaded, iCh1.time) / 255.;'
    equal "$(raw a.frag p.png -s 1 --alpha)" "51 6 1 0"
}

@test "a buffer is not flipped, whatever its vflip says" {
    {
        tab image 37 "$(image 'c = texture(iChannel0, p / iResolution.xy);')" "$(input 0 buffer 257 '' true)"
        tab buffer 257 "$(image 'c = vec4(p.y > 1.);')"
    } | export_of > a.json
    equal "$(raw a.json -s 1x2)" "255 255 255 255 0 0 0 255"
}

@test "an error names the tab and its line" {
    { tab image 37 "$(image 'c = vec4(1);')"; tab buffer 258 $'\n\n'"$(image 'c = oops;')"; } | export_of > a.json
    refuses 3 "a.json (Buffer B):3:42: error: " check a.json
    [[ ${lines[0]} == *oops* ]]
}

@test "stock media comes from --media, obeys vflip, and has a stand-in" {
    mkdir media
    printf '\xff\0\0\0\0\xff' | ffmpeg -v error -f rawvideo -pix_fmt rgb24 -s 1x2 -i - media/red-over-blue.png
    tab image 37 "$(image 'c = vec4(texture(iChannel0, vec2(.1)).r, texture(iChannel1, vec2(.1)).r, 0, 1);')" \
        "$(input 0 texture 5 red-over-blue.png true),$(input 1 texture 5 red-over-blue.png false)" | export_of > a.json
    equal "$(raw a.json -s 1 --media media)" "0 255 0 255"
    run -0 shadervid a.json -s 1 -o a.png
    says "stand-in for red-over-blue.png; put that file in a folder named by --media"
}

@test "the site's grey pictures are red alone, by the API's numbers as by the browser's names" {
    flat grey.png 0x333333
    for id in 17 '"4dXGzn"'; do
        tab image 37 "$(image 'c = vec4(texture(iChannel0, p).rgb, texture(iChannel1, p).g);')" \
            "$(input 0 texture "$id" grey.png),$(input 1 texture 5 grey.png)" | export_of > a.json
        equal "$(raw a.json -s 1 --alpha)" "51 0 0 51"
    done
}

@test "each kind of missing input gets a stand-in of its own kind" {
    tab image 37 "$(image 'c = vec4(iChannelResolution[0].y == 2. && texture(iChannel0, vec2(.01, .25)).x > 0.,
        texture(iChannel1, vec3(1, 0, 0)).x > 0., textureSize(iChannel2, 0).z == 32, texture(iChannel3, vec2(.5)).x > 0.);')" \
        "$(input 0 musicstream 1),$(input 1 cubemap 2 sky.jpg),$(input 2 volume 3 v.bin),$(input 3 webcam 31)" | export_of > a.json
    equal "$(raw a.json -s 1 --alpha 2> /dev/null)" "255 255 255 255"
}

@test "a stock file's stand-in has its size and channels, and obeys vflip" {
    tab image 37 "$(image 'ivec2 at = ivec2(p) * 3;
        c.r = float(texelFetch(iChannel0, at, 0).r == texelFetch(iChannel0, at + ivec2(37, 17), 0).g);
        c.g = float(texelFetch(iChannel1, at, 0).r == texelFetch(iChannel1, at + ivec2(37, 239), 0).g);
        c.b = float(iChannelResolution[2].x == 8. && texture(iChannel2, p).gba == vec3(0, 0, 1));
        c.a = float(texture(iChannel3, vec3(0, 1, 0)).r > .9 && texture(iChannel3, vec3(0, -1, 0)).r < .3);')" \
        "$(input 0 texture 30 f735bee5.png false),$(input 1 texture 30 f735bee5.png true),
        $(input 2 texture 28 tex15.png),$(input 3 cubemap 23 793a1056.png false)" | export_of > a.json
    equal "$(raw a.json -s 4 --alpha 2> /dev/null | in_rows 1 | sort -u)" 255
    tab image 37 "$(image 'c = texture(iChannel0, p.xyx * .1); c.r = float(textureSize(iChannel0, 0).z == 32);')" \
        "$(input 0 volume 39 27012b4e.bin)" | export_of > b.json
    equal "$(raw b.json -s 1 --alpha 2> /dev/null)" "255 0 0 255"
}

@test "one warning lists the stand-ins, and info names their files" {
    local code inputs
    code=$(image 'c = texture(iChannel0, p) + texture(iChannel1, p) + texture(iChannel2, p);')
    inputs="$(input 0 texture 28 85a6d686.png),$(input 1 webcam 31),$(input 3 texture 6 1f7dca9c.jpg)"
    { tab buffer 257 "$code" "$inputs,$(input 2 texture 15 0a405623.png)"; tab image 37 "$code" "$inputs,$(input 2 buffer 257)"; } |
        export_of > a.json
    run -0 shadervid check a.json
    equal "$(grep warning <<< "$output")" "shadervid: warning: a.json gets stand-ins for Bayer, its webcam, Gray Noise Small; put the files in a folder named by --media (-v names them), or use -t 'Buffer A:iChannel0=FILE'"
    run -0 shadervid check -v a.json
    says "Buffer A:iChannel2 stands in for 0a405623.png"
    equal "$(shadervid info --json a.json -t 'Buffer A:iChannel0=builtin:noise' 2> /dev/null | jq -c '[.passes[0].inputs[].missing]')" \
        '[null,null,"0a405623.png","1f7dca9c.jpg"]'
    refuses 4 "stand-ins" check --strict a.json
}

@test "a cube map's six files and a volume's texels land where GL has them" {
    for face in "":0x100000 _1:0x200000 _2:0x300000 _3:0x400000 _4:0x500000 _5:0x600000; do flat "sky${face%:*}.png" "${face#*:}"; done
    printf 'BIN\0\1\0\0\0\1\0\0\0\2\0\0\0\1\0\0\0\x0a\x14' > v.bin
    tab image 37 "$(image 'c = vec4(texture(iChannel0, vec3(-1, 0, 0)).r, texture(iChannel0, vec3(0, 1, 0)).r,
        texture(iChannel0, vec3(0, 0, -1)).r, texture(iChannel1, vec3(.9)).r);')" \
        "$(input 0 cubemap 2 sky.png false),$(input 1 volume 3 v.bin)" | export_of > a.json
    equal "$(raw a.json -s 1 --alpha)" "32 48 96 20"
}

@test "Cube A holds what was drawn for each direction" {
    {
        tab image 37 "$(image 'vec3 d = normalize(sin(p.xyx * vec3(1, 2, 3) + p.yxy)); c = vec4(distance(texture(iChannel0, d).xyz, d) < .005);')" "$(input 0 cubemap 41)"
        tab cubemap 41 'void mainCubemap(out vec4 c, vec2 p, vec3 from, vec3 ray) { c = ray.xyzz; }'
    } | export_of > a.json
    equal "$(raw a.json -s 8 | in_rows 1 | sort -u)" 255
}

@test "the Sound pass is the soundtrack, in an export or as a file of its own" {
    sound='vec2 mainSound(int samp, float time) { return vec2(float(samp % 4) / 4., time > 1.75 ? -2. : 0.); }'
    { tab image 37 "$(image 'c = vec4(1);')"; tab sound 38 "$sound"; } | export_of > a.json
    echo "$sound" > sound.frag
    shader a.frag 'c = vec4(1);'
    shadervid -q a.json -d 2 -o a.wav
    shadervid -q a.frag --audio sound.frag -d 2 -o b.wav
    cmp a.wav b.wav
    ffmpeg -v error -i a.wav -f s16le - | od -An -v -td2 -w4 > samples
    equal "$(wc -l < samples)" 88200
    near "$(sed -n '2p;88200p' samples | xargs)" "8192 0 24576 -32768" 1
}

@test "JSON that is no shader is told for what it is" {
    echo '<!DOCTYPE html><html>Just a moment</html>' > a.json
    refuses 4 "is a web page" a.json
    echo '{"Error": "Shader not found"}' > a.json
    refuses 4 "an error from Shadertoy's API" a.json
    tab image 37 "$(image 'c = vec4(1);')" | export_of > a.json
    truncate -s 150 a.json
    refuses 4 "cut off" a.json
    echo '{"name": "package"}' > a.json
    refuses 4 "not a Shadertoy export" a.json
}

@test "glslViewer's buffers, double buffers and post-processing run in its order" {
    cat > a.frag <<'END'
uniform sampler2D u_buffer0; // 3x2
uniform sampler2D u_doubleBuffer0, u_scene, u_tex0;
uniform vec2 u_resolution, u_tex0Resolution;
uniform float u_time;
varying vec2 v_texcoord;
void main() {
#if defined(BUFFER_0)
    gl_FragColor = vec4(u_resolution.x);
#elif defined(DOUBLE_BUFFER_0)
    gl_FragColor = texture2D(u_doubleBuffer0, v_texcoord) + texture2D(u_buffer0, v_texcoord);
#elif defined(POSTPROCESSING)
    gl_FragColor = texture2D(u_scene, v_texcoord) / 255.;
#else
    gl_FragColor = vec4(texture2D(u_doubleBuffer0, v_texcoord).x, u_time + v_texcoord.x * 2., u_tex0Resolution.x, 255);
#endif
}
END
    flat p.png red 6x6
    equal "$(dialect a.frag) $(raw a.frag p.png -s 1 -r 1 --frames 3)" "glslviewer 12 4 6 255"
}

@test "glslViewer's pyramids and floods are refused by name" {
    for case in PYRAMID_0:pyramids FLOOD_0:floods "SCENE_BUFFER_0:3D models"; do
        printf 'uniform float u_time;\n#ifdef %s\n#endif\nvoid main() {}\n' "${case%:*}" > a.frag
        refuses 3 "${case#*:} are not supported" a.frag
    done
}

@test "GLSL Sandbox has its backbuffer and surfacePosition" {
    echo 'uniform sampler2D backbuffer; uniform vec2 mouse, surfaceSize; varying vec2 surfacePosition;
        void main() { gl_FragColor = vec4(texture2D(backbuffer, vec2(.5)).r + .2, surfacePosition.x * .4 + .4, surfaceSize.x * .1, 1); }' > a.frag
    equal "$(dialect a.frag) $(raw a.frag -s 2x1 --frames 2)" "sandbox 153 51 51 255 153 153 51 255"
}

@test "ISF inputs have their defaults, and can be set" {
    cat > a.fs <<'END'
/*{ "INPUTS": [
    {"NAME": "middle", "TYPE": "float", "MIN": 10, "MAX": 20},
    {"NAME": "menu", "TYPE": "long", "VALUES": [3, 4], "DEFAULT": 4},
    {"NAME": "on", "TYPE": "bool", "DEFAULT": true},
    {"NAME": "at", "TYPE": "point2D", "DEFAULT": [1, 2]},
    {"NAME": "tint", "TYPE": "color", "DEFAULT": [0, 0, 0, 9]},
] }*/
void main() { gl_FragColor = vec4(middle, menu + int(on), at.y + tint.a, DATE.y + TIMEDELTA + float(FRAMEINDEX)) / 255.; }
END
    equal "$(dialect a.fs) $(raw a.fs -s 1 -r 1 --frames 0-1 --alpha)" "isf 15 5 11 1 15 5 11 3"
    equal "$(raw a.fs -s 1 -u middle=12)" "12 5 11 255"
}

@test "ISF targets persist, hold floats and take their sizes from expressions" {
    cat > a.fs <<'END'
/*{ "INPUTS": [{"NAME": "k", "TYPE": "float", "DEFAULT": 0.5}], "PASSES": [
    {"TARGET": "kept", "PERSISTENT": true, "FLOAT": true, "WIDTH": "floor($WIDTH * $k) + 1", "HEIGHT": "3"},
    {"TARGET": "sized", "FLOAT": 1, "WIDTH": 7}, {}] }*/
void main() {
    vec4 old = IMG_PIXEL(kept, vec2(.5));
    if (PASSINDEX == 0) gl_FragColor = FRAMEINDEX == 0 ? vec4(-3.5, 1000.25, RENDERSIZE) : old;
    else if (PASSINDEX == 1) gl_FragColor = IMG_THIS_PIXEL(sized) + RENDERSIZE.xyxy;
    else gl_FragColor = vec4(old == vec4(-3.5, 1000.25, 3, 3), IMG_THIS_PIXEL(sized).xy == vec2(7, 1), IMG_SIZE(kept).x == 3., 1);
}
END
    equal "$(raw a.fs -s 4x1 --frames 2 | in_rows 1 | sort -u)" 255
}

@test "ISF 1 works, with an imported image and a vertex shader" {
    flat p.png 0x102030
    echo '/*{"IMPORTED": {"photo": {"PATH": "p.png"}}, "PERSISTENT_BUFFERS": ["sum"], "PASSES": [{"TARGET": "sum"}]}*/
        varying float share; void main() { gl_FragColor = IMG_NORM_PIXEL(sum, vv_FragNormCoord) + IMG_THIS_PIXEL(photo) * share; }' > a.fs
    echo 'varying float share; void main() { vv_vertShaderInit(); share = vv_FragNormCoord.x; }' > a.vs
    equal "$(raw a.fs -s 1 --frames 2)" "24 48 72 255"
}

@test "an ISF filter takes a video's size, rate, length and sound" {
    ffmpeg -v error -f lavfi -i color=white:s=32x16:r=25:d=0.4 -f lavfi -i sine=d=0.4 -c:v ffv1 -c:a flac clip.mkv
    echo '/*{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}]}*/ void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage) * .4; }' > dim.fs
    shadervid -q dim.fs clip.mkv -o out.mp4
    equal "$(probe out.mp4 width,height,r_frame_rate,nb_read_frames)" "32,16,25/1,10"
    near "$(pixel out.mp4 3 3)" "102 102 102 255" 2
    equal "$(ffprobe -v error -select_streams a -show_entries stream=codec_name -of csv=p=0 out.mp4)" aac
}

@test "twigl's modes are told apart, and count frames from 1" {
    echo 'o.r+=t/255.;o.g+=f/255.;for(float i;i++<2.;)o.b+=FC.x/r.x*.2;' > geekest.frag
    echo 'void main(){gl_FragColor=vec4(t,f,51.+m.x,0)/255.;}' > geeker.frag
    echo 'precision highp float;uniform vec2 r;uniform float t,f;out vec4 o;void main(){o=vec4(t,f,51.*r.x,0)/255.;}' > geek.frag
    for file in geekest geeker geek; do
        equal "$(dialect $file.frag) $(raw $file.frag -s 1 -r 1 --frames 2)" "twigl 2 3 51 255"
    done
    echo 'o=texture(b,FC.xy/r)+.2;' > a.frag
    equal "$(raw a.frag -s 1 --frames 1)" "102 102 102 255"
}

@test "twigl's helpers do their arithmetic" {
    echo 'o.rgb=hsv(1./3.,.6,1.);o.a=(rotate2D(PI/2.)*vec2(1,0)).y*.2+(rotate3D(PI2/4.,vec3(2,0,0))*vec3(0,1,0)).z*.2;' > a.frag
    equal "$(raw a.frag -s 1 --alpha)" "102 255 102 102"
    # Noise stays within 1, is not flat, and is smooth across the cells' borders.
    for noise in 'snoise2D(p.xy)' 'snoise3D(p.xyz)' 'snoise4D(p)'; do
        echo "vec4 p=FC.xyxy*vec4(.11,.13,.07,.05)+FC.yxyx*.031;float n=$noise;p+=.002;o.rgb=vec3(abs(n)<1.1&&abs(n-$noise)<.05,n>.3,0);" > a.frag
        equal "$(raw a.frag -s 64 | in_rows 4 | sort -u | xargs)" "255 0 0 255 255 255 0 255"
    done
}

@test "a transition runs from exactly one picture to exactly the other, with its defaults" {
    flat a.png 0xc80000
    flat b.png 0x0000c8
    cat > wipe.glsl <<'END'
uniform float green; // = 0.4
uniform vec2 one /* = vec2(1.0) */, other /* = vec2(0.0, 2.0) */;
float early = progress;
vec4 transition(vec2 uv) { return mix(getFromColor(uv), getToColor(uv), early) + vec4(0, green * one.y * other.y / ratio, 0, 0); }
END
    equal "$(shadervid -q wipe.glsl a.png b.png -s 1 -r 3 -d 1 --format raw | bytes)" "200 0 0 255 100 204 100 255 0 0 200 255"
    equal "$(shadervid -q wipe.glsl a.png b.png -s 1 -r 3 -d 1 --motion-blur 8 --frames 0,2 --format raw | bytes)" "200 0 0 255 0 0 200 255"
}

@test "--media must name a folder" {
    tab image 37 "$(image 'c = texture(iChannel0, p);')" \
        '{"channel": 0, "ctype": "texture", "id": 1, "src": "/media/a/x.png", "sampler": {}}' | export_of > a.json
    refuses 4 "--media: nowhere is not a folder" check a.json --media nowhere
}

@test "a comma before an export's last bracket is not called a cut" {
    printf '{"renderpass": [],}' > comma.json
    refuses 4 "this is not valid JSON" comma.json
    printf '{"renderpass": [], "a": tr' > cut.json
    refuses 4 "the JSON is cut off" cut.json
}
