// Draws portrait.png, and with -D MASK the mask that says where her hair is free to move.
#pragma shadervid --size 900 --alpha
#include <color.glsl>
#include <sdf.glsl>

const vec3 INK = vec3(0.24, 0.11, 0.16), SHINE = vec3(0.62, 0.32, 0.37);
const vec3 HAIR = vec3(0.45, 0.2, 0.27), DARK = vec3(0.33, 0.14, 0.22);
const vec3 SKIN = vec3(0.87, 0.63, 0.47), SHADE = vec3(0.76, 0.5, 0.38);
const vec3 WOOL = vec3(0.98, 0.75, 0.25), RIB = vec3(0.89, 0.6, 0.17), PINK = vec3(0.9, 0.48, 0.44);

void shape(inout vec4 c, float d, vec3 color) { paint(c, d, color, INK, 0.01); }

// A lock of hair along a curve, which ends in a point.
float lock(vec2 p, vec2 a, vec2 b, vec2 c, float width) {
    float t = bezier_nearest(p, a, b, c);
    return distance(p, bezier_point(a, b, c, t)) - width * (1.0 - t * t * t);
}

vec4 color_for_pixel(vec2 p, float time) {
    vec2 m = mirror_x(p);
    float face = sd_smooth_union(sd_circle(p - vec2(0, 0.26), 0.37),
                                 sd_circle(p - vec2(0, -0.02), 0.14), 0.25);
    float body = sd_triangle(m, vec2(0, -0.55), vec2(0.3, -0.63), vec2(0.42, -1.5)) - 0.21;
#ifdef MASK
    float free = smoothstep(0.0, 0.22, min(face, body)) * (1.0 - smoothstep(0.0, 0.8, p.y));
    return vec4(vec3(free), 1);
#else
    vec4 c = vec4(INK, 0);
    vec2 wavy = m + vec2(0.025 * sin(11.0 * p.y) * (1.0 - smoothstep(0.0, 0.4, p.y)), 0);
    shape(c, sd_rounded_box(p - vec2(0, -0.05), vec2(0.45, 0.55), 0.2), DARK);
    shape(c, lock(wavy, vec2(0.3, 0.42), vec2(0.5, -0.15), vec2(0.82, -0.3), 0.17), DARK);
    shape(c, lock(wavy, vec2(0.25, 0.4), vec2(0.42, -0.3), vec2(0.72, -0.58), 0.19), HAIR);
    float crown = sd_circle(p - vec2(0, 0.33), 0.49);
    shape(c, crown + step(p.y, 0.3), HAIR);
    paint(c, crown, HAIR);

    shape(c, body, WOOL);
    paint(c, sd_segment(m, vec2(0.35, -0.78), vec2(0.35, -1.1)) - 0.005, INK);
    float zigzag = p.y + 0.72 - abs(repeat(p.x, 0.1));
    paint(c, max(body, sd_outline(sd_outline(zigzag, 0.08), 0.025)), vec3(1, 0.95, 0.84));
    shape(c, sd_segment(p, vec2(0), vec2(0, -0.3)) - 0.1, SHADE);
    float collar = sd_rounded_box(p - vec2(0, -0.36 + 0.8 * p.x * p.x), vec2(0.19, 0.08), 0.05);
    shape(c, collar, abs(repeat(p.x, 0.05)) < 0.007 ? RIB : WOOL);

    shape(c, face, SKIN);
    paint(c, sd_ellipse(m - vec2(0.22, 0.07), vec2(0.07, 0.042)), PINK);
    paint(c, lock(m, vec2(0.245, 0.2), vec2(0.165, 0.11), vec2(0.08, 0.195), 0.009) - 0.003, INK);
    paint(c, sd_taper(m, vec2(0.235, 0.19), vec2(0.28, 0.185), 0.008, 0.002), INK);
    paint(c, lock(m, vec2(0.1, 0.315), vec2(0.17, 0.345), vec2(0.25, 0.3), 0.009), DARK);
    paint(c, sd_arc(vec2(0, 0.115) - p, 0.03, 0.9) - 0.006, SHADE);
    paint(c, sd_arc(vec2(0, 0.075) - p, 0.1, 0.7) - 0.007, INK);

    // The fringe, parted to one side.
    float fringe = min(lock(p, vec2(0.06, 0.66), vec2(-0.5, 0.55), vec2(-0.4, -0.12), 0.11),
                       lock(p, vec2(0.17, 0.63), vec2(0.5, 0.46), vec2(0.39, -0.12), 0.09));
    fringe = min(fringe, lock(p, vec2(0.05, 0.64), vec2(-0.04, 0.45), vec2(-0.34, 0.38), 0.1));
    paint(c, max(fringe - 0.01, face - 0.01), INK);
    paint(c, fringe, HAIR);
    paint(c, sd_arc(rotate(p - vec2(0, 0.3), 0.55), 0.42, 0.35) - 0.016, SHINE);
    vec2 flower = p - vec2(0.33, 0.56);
    shape(c, sd_ellipse(repeat_around(flower, 7) - vec2(0, 0.06), vec2(0.027, 0.045)), vec3(1));
    shape(c, sd_circle(flower, 0.028), WOOL);
    return c;
#endif
}
