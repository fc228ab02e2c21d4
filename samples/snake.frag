// A snake chases apples. snake/chase.frag moves a chain of joints, and snake/skin.vert bends a
// mesh along them, so this file has only to paint a straight snake.
#pragma shadervid --duration 10 --samples 1 --vertex snake/skin.vert --mesh 480x3
#pragma shadervid -t chain=snake/chase.frag,size=25x1,steps=2
#include <color.glsl>
#include <motion.glsl>
#include <noise.glsl>
#include <sdf.glsl>
#include "snake/chain.glsl"

in vec2 skin;
flat in int layer;

const vec3 INK = vec3(0.06, 0.14, 0.15), RED = vec3(0.95, 0.27, 0.29), CREAM = vec3(1, 0.96, 0.84);

// Smooth edges from the distance itself, so one sample a pixel is enough.
void fill(inout vec3 c, float d, vec3 color) {
    c = mix(c, color, coverage(d, 2.5 * back() / resolution.y));
}

void fill(inout vec3 c, float d, vec3 color, vec3 line) {
    fill(c, d - 0.011, line);
    fill(c, d, color);
}

vec3 ground(vec2 p) {
    // Each cell of a grid has a flower or a speck, somewhere near its middle.
    ivec2 cell = ivec2(floor(p / 0.3 + 0.5));
    vec2 q = repeat(p, vec2(0.3)) - 0.2 * (hash_vec2(cell) - 0.5);
    vec3 c = ((cell.x + cell.y) & 1) == 0 ? hex_color(0x2c7d63) : hex_color(0x308669);
    bool flower = hash_float(cell + 50) < 0.22;
    fill(c, sd_circle(abs(q) - 0.015, flower ? 0.016 : -1.0), CREAM);
    fill(c, sd_circle(q, 0.011), flower ? hex_color(0xffc53d) : hex_color(0x4ba378));

    q = (p - upright(apple().xy)) / max(ease_elastic(apple().w), 1e-3); // It pops up.
    fill(c, sd_circle(q - vec2(0.018, -0.03), 0.085), 0.7 * c);
    fill(c, sd_circle(mirror_x(q) - vec2(0.02, 0), 0.068), RED, INK);
    float leaf = sd_taper(q, vec2(0, 0.06), vec2(0.05, 0.1), 0.004, 0.016);
    fill(c, leaf, hex_color(0x9be04f), INK);
    fill(c, sd_circle(q - vec2(-0.038, 0.022), 0.015), CREAM);
    return c;
}

vec3 color_for_pixel(vec2 pixel, float time) {
    vec3 c = ground(pixel * back());
    if (layer == 0) return c;

    vec2 p = mirror_y(skin);
    vec2 head = p + vec2(0.1, 0); // Ahead of the first joint, where the mesh does not bend.
    vec2 tip = head + vec2(0.14 * pulse(mod(time, 1.3), 0.0, 0.5), 0);
    float tongue = sd_union(sd_segment(tip, vec2(0.1, 0), vec2(-0.06, 0)) - 0.009,
                            sd_taper(tip, vec2(-0.06, 0), vec2(-0.11, 0.025), 0.009, 0.003));
    float end = LINK * float(JOINTS - 1);
    float width = 0.082 * (1.0 - smoothstep(0.4 * end, end + 0.3, p.x));
    float body = sd_smooth_union(sd_segment(p, vec2(0), vec2(end, 0)) - width,
                                 sd_ellipse(head, vec2(0.135, 0.1)), 0.04);

    // Where the strip is empty, leave what was drawn before: it may be the snake's own tail.
    float silhouette = sd_union(body - 0.011, tongue);
    if (silhouette > 1.25 * back() / resolution.y) discard;
    if (layer == 1) {
        fill(c, silhouette, 0.7 * c);
        return c;
    }

    fill(c, tongue, RED);
    fill(c, body, hex_color(0xffc53d), INK);
    float diamond = 0.6 * abs(repeat(p.x, 0.17)) + 0.8 * p.y - 0.55 * width + 0.008;
    if (p.x > 0.085) fill(c, diamond, hex_color(0x3563c9), CREAM);
    fill(c, sd_circle(head - vec2(-0.01, 0.058), 0.036), vec3(1), INK);
    fill(c, sd_circle(head - vec2(-0.024, 0.055), 0.02), INK);
    fill(c, sd_circle(head - vec2(-0.1, 0.022), 0.007), INK);
    return c;
}
