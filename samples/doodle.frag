// One still picture that looks redrawn six times a second. The picture lies on a mesh, and
// doodle/jitter.vert shakes the mesh's corners. Try your own: -t sprite=picture.png
#pragma shadervid --loop 4 --samples 1 --vertex doodle/jitter.vert --mesh 40x22
#pragma shadervid -t sprite=doodle/whale.png,filter=mipmap -u rate=6 -u shake=0.005
#include <color.glsl>
#include <noise.glsl>
#include <sdf.glsl>

uniform sampler2D sprite;
in vec2 place; // Where this pixel was before the mesh moved, from 0 to 1.

vec3 color_for_pixel(vec2 pixel, float time) {
    // Squared paper. It is drawn at `pixel`, not at `place`, so it does not shake.
    vec2 grid = abs(repeat(pixel, vec2(0.125)));
    float rule = coverage(min(grid.x, grid.y) - 0.0015, 2.0 / resolution.y);
    vec3 paper = mix(hex_color(0xfdf8ea), hex_color(0xd5e4ea), rule);

    // The picture keeps its proportions. A tall page has room for copies, which face by turns.
    vec2 size = vec2(textureSize(sprite, 0));
    float room = size.x * resolution.y / (size.y * resolution.x), rows = max(round(room), 1.0);
    vec2 scale = vec2(max(rows / room, 1.0), max(room, rows));
    vec2 at = place * scale + 0.5 * (vec2(1, rows) - scale);
    float row = clamp(floor(at.y), 0.0, rows - 1.0);
    vec2 within = vec2(mod(row, 2.0) < 1.0 ? at.x : 1.0 - at.x, at.y - row);
    vec4 crayon = textureGrad(sprite, within, dFdx(at), dFdy(at));
    if (within != clamp(within, 0.0, 1.0)) crayon.a = 0.0;

    // Crayon misses the hollows of the paper.
    crayon.a *= 1.0 - 0.3 * smoothstep(0.1, 0.9, value_noise(pixel * vec2(150, 210)));
    return over(crayon, paper);
}
