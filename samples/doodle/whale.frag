// Draws whale.png.
#pragma shadervid --size 720p --alpha
#include <color.glsl>
#include <noise.glsl>
#include <sdf.glsl>

const vec3 INK = vec3(0.13, 0.17, 0.33), BLUE = vec3(0.3, 0.56, 0.87), FOAM = vec3(0.8, 0.93, 0.98);
const vec3 SEA = vec3(0.2, 0.72, 0.76), GOLD = vec3(1, 0.78, 0.22), PINK = vec3(0.98, 0.5, 0.55);

void shape(inout vec4 c, float d, vec3 color) { paint(c, d, color, INK, 0.018); }
void stroke(inout vec4 c, float d, vec3 color) { paint(c, d - 0.01, color); }

float waves(vec2 p) { return sd_arc(-vec2(repeat(p.x, 0.3), p.y - 0.19), 0.19, 0.91); }

vec4 color_for_pixel(vec2 pixel, float time) {
    vec2 p = warp(pixel, 6.0, 0.008); // An unsteady hand.
    vec4 c = vec4(INK, 0);

    vec2 sun = p - vec2(-1.28, 0.58);
    stroke(c, sd_segment(repeat_around(sun, 11), vec2(0, 0.24), vec2(0, 0.32)) - 0.004, GOLD);
    shape(c, sd_circle(sun, 0.17), GOLD);
    paint(c, sd_circle(mirror_x(sun) - vec2(0.06, 0.03), 0.017), INK);
    stroke(c, sd_arc(-sun, 0.08, 0.8), INK);

    vec2 cloud = p - vec2(1.25, 0.66);
    float puffs = min(sd_circle(cloud, 0.16), sd_circle(mirror_x(cloud) - vec2(0.19, -0.06), 0.11));
    shape(c, sd_union(puffs, sd_box(cloud + vec2(0, 0.1), vec2(0.19, 0.07))), vec3(1));
    stroke(c, sd_arc(mirror_x(p - vec2(0.5, 0.7)) - vec2(0.055, 0), 0.07, 0.9), INK);
    stroke(c, sd_arc(mirror_x(p - vec2(0.72, 0.56)) - vec2(0.04, 0), 0.05, 0.9), INK);

    vec2 spout = mirror_x(p - vec2(-0.3, 0.33));
    stroke(c, sd_bezier(spout, vec2(0.01, 0), vec2(0.03, 0.5), vec2(0.24, 0.36)) - 0.008, SEA);
    stroke(c, sd_bezier(spout, vec2(0.04, 0), vec2(0.12, 0.3), vec2(0.26, 0.17)) - 0.008, SEA);
    paint(c, sd_taper(spout, vec2(0.3, 0.32), vec2(0.36, 0.24), 0.008, 0.03), SEA);
    paint(c, sd_taper(spout, vec2(0, 0.42), vec2(0, 0.52), 0.008, 0.03), SEA);

    vec2 a = vec2(0, -0.2), b = vec2(0.9, -0.5), end = vec2(0.93, 0.1);
    float t = bezier_nearest(p, a, b, end);
    float tail = distance(p, bezier_point(a, b, end, t)) - mix(0.3, 0.05, t);
    vec2 fluke = rotate(mirror_x(rotate(p - end, -0.15)) - vec2(0.15, 0.09), 0.55);
    float body = sd_rounded_box(p - vec2(-0.28, -0.1), vec2(0.6, 0.44), 0.41);
    body = sd_smooth_union(body, tail, 0.2);
    body = sd_smooth_union(body, sd_ellipse(fluke, vec2(0.18, 0.08)), 0.04);
    shape(c, body, abs(repeat(p.x - p.y, 0.06)) < 0.007 ? mix(BLUE, FOAM, 0.3) : BLUE);
    shape(c, sd_intersect(body, sd_ellipse(p - vec2(-0.5, -0.62), vec2(0.8, 0.36))), FOAM);
    shape(c, sd_taper(p, vec2(0.05, -0.27), vec2(0.24, -0.45), 0.09, 0.04), BLUE);
    paint(c, sd_circle(p - vec2(-0.36, 0.03), 0.052), INK);
    paint(c, sd_circle(p - vec2(-0.375, 0.05), 0.017), vec3(1));
    paint(c, sd_ellipse(p - vec2(-0.22, -0.08), vec2(0.07, 0.045)), PINK);
    stroke(c, sd_bezier(p, vec2(-0.87, -0.1), vec2(-0.6, -0.24), vec2(-0.43, -0.1)), INK);

    stroke(c, max(waves(p - vec2(0, -0.68)), abs(p.x) - 1.5) - 0.004, SEA);
    stroke(c, max(waves(p - vec2(0.15, -0.84)), abs(p.x) - 1.05) - 0.004, BLUE);

    vec2 fish = rotate(p - vec2(-1.3, -0.3), 0.4);
    shape(c, sd_triangle(fish, vec2(-0.08, 0), vec2(-0.22, 0.08), vec2(-0.22, -0.08)), GOLD);
    shape(c, sd_ellipse(fish, vec2(0.14, 0.08)), PINK);
    paint(c, sd_circle(fish - vec2(0.07, 0.015), 0.016), INK);
    shape(c, sd_star(rotate(p - vec2(1.4, -0.3), 0.3), 5, 0.12, 0.055) - 0.015, GOLD);
    return c;
}
