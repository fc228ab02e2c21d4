#!/usr/bin/env bats
# Coordinates, supersampling, blur and tiles. devices.bats runs this file again on other devices.
load helpers

# The three ways to take a grid. A short shader gets it in one invocation, unless told not to.
WAYS=(--sampling=full --sampling=adaptive --no-optimise)

# A disc, a thin ring and a gradient: edges for the sampler, and room for it to save work.
drawing() {
    cat > drawing.frag <<'END'
vec3 color_for_pixel(vec2 p, float time) {
    float d = length(p - vec2(.3 * sin(time), .1));
    if (d < .5) return vec3(.9, .2, .1);
    if (abs(d - .7) < .02) return vec3(0);
    return vec3(.3 + .1 * p.x, .5, .8);
}
END
}

hashes() {
    shadervid -q --format hash "$@"
}

# psnr A B: in whole dB, as ffmpeg measures it; 999 for equal pictures.
psnr() {
    ffmpeg -i "$1" -i "$2" -lavfi psnr -f null - 2>&1 | sed -n 's/.*average:\([0-9inf]*\).*/\1/p' | sed s/inf/999/
}

@test "the origin is at the bottom left, and pixel centres are at .5" {
    shader a.frag 'c = vec4(2. * p / 255., 0, 1);'
    equal "$(raw a.frag -s 2x2)" "1 3 0 255 3 3 0 255 1 1 0 255 3 1 0 255"
}

@test "a quarter drawn at the top left is there in a PNG and in a video" {
    shader a.frag 'c = vec4(p.x < 16. && p.y > 16., 0, 0, 1);'
    shadervid -q a.frag -s 32 -d 1/60 -o a.png -o a.mp4
    for file in a.png a.mp4; do
        near "$(pixel $file 4 4) $(pixel $file 28 4) $(pixel $file 4 28)" "255 0 0 255 0 0 0 255 0 0 0 255" 3
    done
}

@test "the pixel dialect is centred, with y from -1 to 1" {
    echo 'vec3 color_for_pixel(vec2 p, float time) { return vec3(p * 20. + 100., time) / 255.; }' > a.frag
    equal "$(raw a.frag -s 4x2 --start 7 | cut -d' ' -f1-4,29-32)" "70 110 7 255 130 90 7 255"
}

@test "gl_FragCoord, the argument and uv agree, with samples and tiles too" {
    shader a.frag 'c = vec4(step(.5, fract(p * .37)), 0, 1);'
    shader b.frag 'c = vec4(step(.5, fract(gl_FragCoord.xy * .37)), 0, 1);'
    echo 'void main() { gl_FragColor = vec4(step(.5, fract(uv * 256. * .37)), 0, 1); }' > c.frag
    want=$(hashes a.frag -s 256 --frames 0 --samples 2)
    equal "$(hashes b.frag -s 256 --frames 0 --samples 2 --tile 50)" "$want"
    equal "$(hashes c.frag -s 256 --frames 0 --samples 2)" "$want"
}

@test "the size asked for is the resolution, whatever the samples" {
    shader a.frag 'c = vec4(iResolution.xy / 10., iResolution.z, 255) / 255.;'
    shadervid -q a.frag -s 450x700 --samples 2 -o a.png
    equal "$(probe a.png width,height) $(pixel a.png 9 9)" "450,700 45 70 1 255"
}

@test "an edge covers the share of the grid that arithmetic gives" {
    # The edge is 0.6 into pixel 70: of columns at (k + .5) / n, those below 0.6 are lit.
    shader a.frag 'c = vec4(p.x < 70.6);'
    for case in 2:128 3:170 16:159; do
        for way in "${WAYS[@]}"; do
            shadervid -q a.frag -s 140x130 --samples "${case%:*}" "$way" -o a.png
            near "$(pixel a.png 70 60 | cut -d' ' -f1)" "${case#*:}" 0
        done
    done
}

@test "samples are clamped and cleared of NaN before they are averaged" {
    shader a.frag 'c = vec4(p.x < .5 ? 9. : -9., p.x < .5 ? sqrt(iTime - 1.) : 1., 0, 1);'
    equal "$(raw a.frag -s 1 --samples 2)" "128 128 0 255"
}

@test "a discarded sample is transparent black" {
    shader a.frag 'if (p.x < .5) discard; c = vec4(1);'
    equal "$(raw a.frag -s 1 --samples 2)" "128 128 128 255"
    equal "$(raw a.frag -s 1 --samples 2 --alpha)" "255 255 255 128"
}

@test "an edge against a clear colour has no fringe, and clear pixels keep their colour" {
    shader a.frag 'c = p.x < 70.5 ? vec4(1, .4, 0, 1) : vec4(0, 0, 1, 0);'
    for way in "${WAYS[@]}"; do
        shadervid -q a.frag -s 140x130 --samples 2 --alpha "$way" -o a.png
        equal "$(pixel a.png 70 60), $(pixel a.png 99 60)" "255 102 0 128, 0 0 255 0"
    done
}

@test "output is opaque unless --alpha is given" {
    shader a.frag 'c.rgb = vec3(1, .4, 0);'
    equal "$(raw a.frag -s 1)" "255 102 0 255"
    equal "$(raw a.frag -s 1 --alpha)" "255 102 0 0"
}

@test "--linear averages light: half of white is 188" {
    shader a.frag 'c = vec4(p.x < 70.5, .2, 0, 1);'
    for way in "${WAYS[@]}"; do
        shadervid -q a.frag -s 140x130 --samples 2 --linear "$way" -o a.png
        equal "$(pixel a.png 70 60)" "188 51 0 255"
    done
}

@test "motion blur spreads its moments over the shutter, centred on the frame" {
    # Frame 1 at 1 fps: the moments are 1 + (-3/8, -1/8, 1/8, 3/8) x shutter.
    shader a.frag 'c = vec4(iTime > 1., iTime > 1.15, iTime * .4, 1);'
    equal "$(raw a.frag -s 1 -r 1 --frames 1 --motion-blur 4)" "128 64 102 255"
    equal "$(raw a.frag -s 1 -r 1 --frames 1 --motion-blur 4 --shutter .2)" "128 0 102 255"
}

@test "motion blur shares its draws with the grid" {
    shader a.frag 'c = vec4(iTime);'
    run -0 shadervid -v a.frag -s 8 --frames 0 --format null --samples 3 --motion-blur 12
    says "samples: 12.00 a pixel"
}

@test "adaptive sampling is close to the full grid" {
    drawing
    for samples in 2 3; do
        shadervid -q drawing.frag -s 400x300 --samples $samples --sampling full -o full.png
        shadervid -q drawing.frag -s 400x300 --samples $samples --no-optimise -o adaptive.png
        [ "$(psnr full.png adaptive.png)" -ge 55 ]
    done
}

@test "adaptive sampling takes under two samples a pixel on a drawing" {
    drawing
    run -0 shadervid -v drawing.frag -s 400x300 --frames 0 --format null --pipeline cpu --no-optimise
    says "samples: 1."
}

@test "detail that no centre sees is caught by the audit" {
    shader a.frag 'c = vec4(fract(p.x) < .3);'
    shadervid -q a.frag -s 200 --samples 3 --no-optimise -o a.png
    equal "$(pixel a.png 77 51) $(pixel a.png 150 10)" "85 85 85 255 85 85 85 255"
}

@test "stars smaller than a pixel survive adaptive sampling" {
    shadervid -q "$ROOT/bench/stars.frag" -s 400x300 --sampling full -o full.png
    for speed in --optimise --no-optimise; do
        shadervid -q "$ROOT/bench/stars.frag" -s 400x300 $speed -o adaptive.png
        [ "$(psnr full.png adaptive.png)" -ge 50 ]
    done
}

@test "derivatives are right in refined pixels" {
    shader a.frag 'c = vec4(length(p - 99.) < 60., dFdx(p.x) * .2, dFdy(p.y) * .4, 1);'
    equal "$(raw a.frag -s 201x151 --samples 3 --no-optimise | in_rows 4 | cut -d' ' -f2,3 | sort -u)" "51 102"
}

@test "tiles change no pixel, with derivatives and adaptive sampling" {
    shader a.frag 'float d = length(p - 150.); c = vec4(sin(d * d * .0004) > 0., fwidth(d * d) * .002, p.y / 300., 1);'
    for sampling in "--samples 1" "--samples 3 --no-optimise" "--samples 2 --sampling full" "--samples 2 --alpha"; do
        # shellcheck disable=SC2086 # several options
        equal "$(hashes a.frag -s 301x299 --frames 0 $sampling --tile 67)" "$(hashes a.frag -s 301x299 --frames 0 $sampling)"
    done
}

@test "a picture wider than the device's limit is whole" {
    shader a.frag 'c = vec4(floor(p.x / 256.), mod(floor(p.x), 256.), 0, 255) / 255.;'
    equal "$(shadervid -q a.frag -s 20000x2 --frames 0 --format raw | tail -c 4 | bytes)" "78 31 0 255"
}

@test "a range, a list and a still have the frames of the whole run" {
    drawing
    hashes drawing.frag -s 160x120 -r 10 -d 1.2 > whole
    equal "$(sort -u -k2 whole | wc -l)" 12
    equal "$(hashes drawing.frag -s 160x120 -r 10 --frames 3-9x3,11)" "$(sed -n '4p;7p;10p;12p' whole)"
    equal "$(hashes drawing.frag -s 160x120 -r 10 --frames 0.5s-0.7s)" "$(sed -n 6,7p whole)"
    equal "$(hashes drawing.frag -s 160x120 -r 10 --time 0.8)" "$(sed -n 9p whole)"
}

@test "a vertex shader moves the mesh, and later triangles cover earlier ones" {
    cat > a.vert <<'END'
out float cell;
void main() { cell = float(gl_VertexID / 6); gl_Position = vec4(a_position.x - cell * .5, a_position.yzw); }
END
    echo 'in float cell; void main() { gl_FragColor = vec4(1. - cell, cell, 0, 1); }' > a.frag
    for samples in 1 2; do
        equal "$(raw a.frag --vertex a.vert --mesh 2x1 -s 4x1 --samples $samples)" "255 0 0 255 0 255 0 255 0 255 0 255 0 0 0 255"
    done
}

@test "a mesh's edges are antialiased, and tiles leave them alone" {
    echo 'void main() { gl_Position = vec4(a_position.x * .75, a_position.yzw); }' > a.vert
    echo 'void main() { gl_FragColor = vec4(1); }' > a.frag
    equal "$(raw a.frag --vertex a.vert -s 4x1 --samples 2 --tile 2 --alpha | cut -d' ' -f4,8,12,16)" "128 255 255 128"
}

@test "the loop budget of llvmpipe is either enough or warned of" {
    echo 'uniform int n; void mainImage(out vec4 c, vec2 p) { int k = 0;
          for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) k++; c = vec4(k == n * n); }' > a.frag
    run -0 shadervid -q a.frag -s 2 -u n=300 -o a.png --device cpu
    [ "$(pixel a.png 0 0)" = "255 255 255 255" ] || says "65535 loop iterations"
    run -0 shadervid -q a.frag -s 2 -u n=200 --samples 3 -o a.png --device cpu
    equal "$output$(pixel a.png 0 0)" "255 255 255 255"
}
