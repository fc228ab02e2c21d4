// The pictures of docs/prelude.md: a row of six tiles, for the group that -D names.
#pragma shadervid --size 840x140
#include <color.glsl>
#include <motion.glsl>
#include <noise.glsl>
#include <sdf.glsl>

const vec3 PAPER = vec3(0.96, 0.95, 0.92), INK = vec3(0.12, 0.13, 0.25);
const vec3 BLUE = vec3(0.25, 0.56, 0.89), RED = vec3(0.94, 0.33, 0.31);

// The inside is blue, and the stripes join points at the same distance.
vec3 field(float d) {
    vec3 c = (d < 0.0 ? BLUE : PAPER) * (repeat(d - 0.05, 0.2) < 0.0 ? 1.0 : 0.94);
    paint(c, sd_outline(d, 0.03), INK);
    return c;
}

// The area under a graph, which has lines at 0 and at 1.
vec3 graph(vec2 p, float y) {
    vec3 c = PAPER;
    paint(c, sd_outline(abs(p.y) - 0.6, 0.015), mix(PAPER, INK, 0.4));
    paint(c, p.y - 1.2 * y + 0.6, mix(c, BLUE, 0.8));
    return c;
}

vec3 tile(int n, vec2 p) {
    float t = 0.5 * p.x + 0.5;
#if defined(SHOW_shapes)
    return field(float[](
        sd_rounded_box(p, vec2(0.65, 0.45), 0.2),
        sd_ellipse(p, vec2(0.7, 0.4)),
        sd_taper(p, vec2(-0.3), vec2(0.5), 0.38, 0.1),
        sd_triangle(p, vec2(-0.7, -0.5), vec2(0.7, -0.3), vec2(-0.1, 0.7)),
        sd_star(p, 5, 0.8, 0.36),
        sd_arc(p, 0.55, 2.0) - 0.12)[n]);
#elif defined(SHOW_curves)
    vec2 a = vec2(-0.7, -0.5), b = vec2(-0.3, 0.7), c = vec2(0.7, -0.3);
    vec2 e = vec2(-0.55, 0.4), f = vec2(0.5, -0.45), g = vec2(0.75, 0.7);
    float s = bezier_nearest(p, a, b, c);
    vec3 color = field(float[](
        sd_segment(p, a, c) - 0.08,
        sd_parabola(p + vec2(0, 0.5), 2.5),
        sd_bezier(p, a, b, c) - 0.08,
        distance(p, bezier_point(a, b, c, s)) - 0.22 * (1.0 - s * s),
        sd_loop_blinn(p, a, b, c),
        sd_catmull_rom(p, a, e, f, g) - 0.08)[n]);
    float three = min(distance(p, b), distance(p, c));
    float four = min(distance(p, e), min(distance(p, f), distance(p, g)));
    if (n > 1) paint(color, min(distance(p, a), n == 5 ? four : three) - 0.06, RED);
    return color;
#elif defined(SHOW_combining)
    float a = sd_circle(p + 0.22, 0.48), b = sd_box(p - 0.27, vec2(0.38));
    return field(float[](sd_union(a, b), sd_intersect(a, b), sd_subtract(a, b),
                         sd_smooth_union(a, b, 0.4), sd_outline(a, 0.2), b - 0.2)[n]);
#elif defined(SHOW_space)
    vec2 q = vec2[](p, rotate(p, 0.8), mirror_x(p), mirror_y(p),
                    repeat(2.0 * p, vec2(1.3)) + vec2(0.35, 0.5),
                    1.3 * repeat_around(p, 6) + vec2(0.33, -0.28))[n];
    return field(sd_taper(q, vec2(0.28, 0.35), vec2(0.48, 0.7), 0.16, 0.04));
#elif defined(SHOW_noise)
    if (n == 5) return field(sd_star(warp(p, 4.0, 0.09), 7, 0.8, 0.45));
    float v = float[](2.0 * hash_float(ivec2(floor(6.0 * p))) - 1.0, value_noise(4.0 * p),
                      periodic_noise(4.0 * p, ivec2(4)), 1.8 * gradient_noise(4.0 * p),
                      2.5 * fractal_noise(2.0 * p, 4))[n];
    return mix(INK, PAPER, 0.5 + 0.5 * v);
#elif defined(SHOW_clocks)
    return graph(p, float[](snap_time(t, 5.0), loop_phase(t, 0.5), ping_pong(t, 0.5),
                            0.5 + 0.5 * oscillate(t, 0.5), progress(t, 0.3, 0.7),
                            pulse(t, 0.2, 0.8))[n]);
#elif defined(SHOW_easing)
    return graph(p, float[](ease_in(t), ease_out(t), ease_in_out(t), ease_back(t),
                            ease_elastic(t), ease_bounce(t))[n]);
#elif defined(SHOW_color)
    vec3 painted = PAPER, red = vec3(1, 0, 0), green = vec3(0, 1, 0);
    paint(painted, sd_star(p, 5, 0.7, 0.35), hex_color(0xffc53d), INK, 0.06);
    vec4 front = vec4(RED, 0.6 * coverage(sd_circle(p - 0.2, 0.55), 0.0));
    vec4 back = vec4(BLUE, 0.6 * coverage(sd_circle(p + 0.2, 0.55), 0.0));
    return vec3[](hsv_to_rgb(vec3(t, 0.5 + 0.5 * p.y, 1)), mix(red, green, t),
                  mix_light(red, green, t), over(over(front, back), PAPER),
                  mix(PAPER, BLUE, coverage(sd_circle(p, 0.55), 0.4)), painted)[n];
#endif
}

vec3 color_for_pixel(vec2 pixel, float time) {
    vec2 p = vec2(repeat(pixel.x + 1.0, 2.0), pixel.y) / 0.96;
    return sd_box(p, vec2(1)) < 0.0 ? tile(int(0.5 * pixel.x + 3.0), p) : vec3(1);
}
