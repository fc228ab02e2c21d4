// A scientist and his portal, drawn with distance fields and nothing else.
// Every movement has a period that divides LOOP, so the film repeats without a seam.
#pragma shadervid --loop 4
#include <color.glsl>
#include <motion.glsl>
#include <noise.glsl>
#include <sdf.glsl>

const float LOOP = 4.0;
const vec3 INK = vec3(0.09, 0.06, 0.16), WHITE = vec3(1, 0.99, 0.96);
const vec3 SKIN = vec3(0.98, 0.79, 0.64), SHADE = vec3(0.91, 0.63, 0.53);
const vec3 HAIR = vec3(0.9, 0.95, 1), DARK_HAIR = vec3(0.62, 0.72, 0.92);
const vec3 SHIRT = vec3(0.36, 0.29, 0.72), TIE = vec3(0.94, 0.28, 0.31);

// A shape with a cartoon's outline, and a pen stroke.
void shape(inout vec3 c, float d, vec3 color) { paint(c, d, color, INK, 0.012); }
void stroke(inout vec3 c, float d) { paint(c, d - 0.005, INK); }

// Noise in polar coordinates, twisted into a spiral and cut into flat bands of colour.
vec3 portal(vec2 p, float time) {
    p.x *= 0.74 * max(1.0, 1.5 * resolution.y / resolution.x); // It fits a narrow frame too.
    float r = length(p), phase = loop_phase(time, LOOP);
    float turn = atan(p.y, p.x) / radians(360.0) + 0.55 * r;
    // In one loop each layer slides by exactly its period: one inwards, the other around.
    float broad = periodic_noise(vec2(8.0 * turn, 11.0 * r + 5.0 * phase), ivec2(8, 5));
    float fine = periodic_noise(vec2(18.0 * turn - 9.0 * phase, 30.0 * r + broad), ivec2(9, 64));
    float rim = r - 1.06 + 0.04 * broad + 0.02 * fine;
    float glow = 0.27 * broad + 0.22 * fine + (rim < 0.0 ? 0.22 + 0.58 * r * r : 0.08 - rim);

    vec3 c = hex_color(0x120d2e);
    paint(c, -0.36 - glow, hex_color(0x1b1c4b));
    paint(c, -0.10 - glow, hex_color(0x14456b));
    paint(c, 0.14 - glow, hex_color(0x0b7d6e));
    paint(c, 0.36 - glow, hex_color(0x1fb95f));
    paint(c, 0.58 - glow, hex_color(0x7fe546));
    paint(c, 0.80 - glow, hex_color(0xd3fa6b));
    paint(c, 0.98 - glow, hex_color(0xfaffd9));
    return c;
}

// Two stars, bent out of shape by noise. The tips get the time late, so they whip.
void hair(inout vec3 c, vec2 p, float time) {
    p -= vec2(0, 0.2);
    float r = length(p);
    vec2 q = rotate(p, 0.16 * r * oscillate(time - 0.8 * r, LOOP / 2.0) - 0.5 * p.x * r);
    q = warp(q * vec2(0.88, 1.04), 4.3, 0.075 * r);
    q *= 1.0 + 0.9 * smoothstep(0.35, 1.0, -p.y / (r + 0.01)); // Shorter towards the neck.
    shape(c, sd_star(rotate(q, 0.24), 13, 0.78, 0.45), DARK_HAIR);
    shape(c, sd_star(q, 13, 0.68, 0.41), HAIR);
}

// Only the right half is drawn: the mirror gives the left.
void coat(inout vec3 c, vec2 p) {
    vec2 m = mirror_x(p);
    shape(c, sd_triangle(m, vec2(0, -0.72), vec2(0.42, -0.93), vec2(0.5, -1.6)) - 0.17, WHITE);
    stroke(c, sd_segment(m, vec2(0.42, -0.92), vec2(0.41, -1.1)));
    shape(c, sd_triangle(m, vec2(0, -1.25), vec2(0.17, -0.55), vec2(0.33, -0.76)), HAIR);
    shape(c, sd_triangle(p, vec2(0, -1.25), vec2(0.17, -0.55), vec2(-0.17, -0.55)), SHIRT);
    shape(c, sd_segment(p, vec2(0, -0.4), vec2(0, -0.58)) - 0.1, SHADE);
    shape(c, sd_triangle(m, vec2(0, -0.72), vec2(0.15, -0.66), vec2(0.14, -0.79)) - 0.02, TIE);
    shape(c, sd_circle(p - vec2(0, -0.72), 0.036), TIE);
}

void head(inout vec3 c, vec2 p) {
    vec2 m = mirror_x(p);
    shape(c, sd_circle(m - vec2(0.39, -0.03), 0.08), SKIN);
    stroke(c, sd_arc(rotate(m - vec2(0.39, -0.03), -1.2), 0.04, 1.3));
    float skull = sd_smooth_union(sd_circle(p - vec2(0, 0.19), 0.37),
                                  sd_rounded_box(p - vec2(0, -0.24), vec2(0.3, 0.33), 0.27), 0.14);
    shape(c, skull, SKIN);
    paint(c, sd_subtract(skull, sd_ellipse(p - vec2(-0.1, 0.08), vec2(0.43, 0.66))), SHADE);

    // Goggles, pushed up.
    float strap = sd_outline(p.y - 0.47 + 0.6 * p.x * p.x, 0.08);
    shape(c, sd_intersect(strap, skull - 0.015), hex_color(0x7a4a35));
    vec2 lens = vec2(p.x - 0.125 * sign(p.x), p.y - 0.49);
    shape(c, sd_circle(lens, 0.112), hex_color(0xf2b33d));
    bool glint = abs(lens.y - lens.x - 0.025) < 0.02;
    shape(c, sd_circle(lens, 0.072), glint ? WHITE : hex_color(0x45c8e0));
}

void eyes(inout vec3 c, vec2 p, float time) {
    // Each second he picks somewhere new to look, and darts there.
    int glance = snap_index(time, 1.0);
    vec2 from = hash_vec2((glance + 3) % 4), to = hash_vec2(glance % 4);
    vec2 gaze = mix(from, to, ease_back(5.0 * (time - float(glance))));
    float t = mod(time, LOOP), blink = pulse(t, 1.35, 1.65) + pulse(t, 3.3, 3.6);

    float side = p.x < 0.0 ? -1.0 : 1.0, size = 0.135 + 0.014 * side;
    vec2 q = p - vec2(side * (size + 0.006), 0.09);
    float ball = sd_circle(q, size);
    paint(c, sd_arc(-q, size + 0.04, 0.6) - 0.005, SHADE);
    shape(c, ball, WHITE);
    vec2 pupil = q - 0.1 * (gaze - 0.5);
    paint(c, sd_circle(pupil, 0.036), INK);
    paint(c, sd_circle(pupil - vec2(-0.012, 0.013), 0.011), WHITE);
    float lid = mix(0.12, -0.07, min(1.3 * blink, 1.0)) + (4.0 * blink - 1.0) * q.x * q.x - q.y;
    shape(c, sd_intersect(ball, blink > 0.77 ? -1.0 : lid), SHADE);
    stroke(c, sd_intersect(abs(lid), ball));

    // The brows rise by turns.
    float lift = 0.022 * side * oscillate(time, LOOP) - 0.03 * blink + size;
    q = vec2(q.x * side, q.y - lift + 1.6 * q.x * q.x);
    shape(c, sd_taper(q, vec2(-0.06, 0.045), vec2(0.19, 0.13), 0.036, 0.006), HAIR);
}

void mouth(inout vec3 c, vec2 p, float time) {
    float laugh = 0.022 * oscillate(time, LOOP / 6.0) * pulse(mod(time + 1.5, LOOP), 0.0, 3.0);
    vec2 q = p - vec2(0, -0.23);
    q.y -= 0.9 * q.x * q.x; // Bending space bends the teeth along with the grin.
    float grin = sd_intersect(sd_ellipse(q, vec2(0.23, 0.24 + laugh)), q.y);
    vec3 inside = hex_color(0x5e1735);
    shape(inside, sd_circle(mirror_x(q) - vec2(0.04, -0.26 - laugh), 0.095), hex_color(0xf2677a));
    vec2 tooth = vec2(repeat(q.x + 0.037, 0.074), q.y + 0.03);
    shape(inside, sd_rounded_box(tooth, vec2(0.032, 0.07), 0.018), WHITE);
    shape(c, grin, inside);

    // A moustache: a curve that is thick in the middle and thin at the tips.
    vec2 m = mirror_x(p);
    vec2 root = vec2(0.05, -0.185), sag = vec2(0.27, -0.3), tip = vec2(0.37, -0.13 + laugh);
    float t = bezier_nearest(m, root, sag, tip);
    shape(c, distance(m, bezier_point(root, sag, tip, t)) - 0.066 * (1.0 - t * t), HAIR);
    shape(c, sd_ellipse(p - vec2(0, -0.095), vec2(0.085, 0.075)), hex_color(0xf59a85));
    paint(c, sd_ellipse(p - vec2(-0.028, -0.068), vec2(0.024, 0.016)), hex_color(0xffd9c7));
}

vec3 color_for_pixel(vec2 pixel, float time) {
    vec3 c = portal(pixel, time);

    // A narrow frame steps back, and gives most of the new room to the top.
    float back = max(1.0, 0.95 * resolution.y / resolution.x);
    pixel = pixel * back + vec2(0, 0.72 * (back - 1.0));

    // The body sways from the hips, and the head follows a little later from the neck.
    vec2 body = rotate(pixel, 0.04 * oscillate(time, LOOP / 2.0), vec2(0, -1.5));
    vec2 face = rotate(body, 0.09 * oscillate(time - 0.2, LOOP / 2.0), vec2(0, -0.5));
    hair(c, face, time);
    coat(c, body);
    head(c, face);
    eyes(c, face, time);
    mouth(c, face, time);
    return c;
}
