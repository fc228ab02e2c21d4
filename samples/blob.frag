// A jelly of twelve masses on springs, simulated in blob/physics.frag sixteen times a frame.
// Try -u physics:stiffness=15 or -u physics:gravity=8.
#pragma shadervid --duration 7 --samples 1 -t jelly=blob/physics.frag,size=12x1,steps=16
#include <color.glsl>
#include <motion.glsl>
#include <sdf.glsl>
#include "blob/jelly.glsl"

// A narrow frame steps back, and follows the jelly.
float back() { return max(1.0, 0.8 * resolution.y / resolution.x); }
float follow() { return clamp(1.6 - resolution.x / resolution.y, 0.0, 0.85); }

// Smooth edges from the distance itself, so one sample a pixel is enough.
void fill(inout vec3 c, float d, vec3 color) {
    c = mix(c, color, coverage(d, 2.5 * back() / resolution.y));
}

// The outline is one quadratic curve for each mass, between the midpoints to its neighbours.
// Curves that meet there share a tangent, so there are no corners.
float outline(vec2 p, vec2 centre, vec2 ring[MASSES]) {
    vec2 a = ring[0], b = a, c = a;
    for (int i = 0; i < MASSES; i++) { // Find the slice of the pie that p is in.
        vec2 from = 0.5 * (ring[i] + ring[(i + MASSES - 1) % MASSES]);
        vec2 to = 0.5 * (ring[i] + ring[(i + 1) % MASSES]);
        if (cross2(from - centre, p - centre) >= 0.0 && cross2(to - centre, p - centre) <= 0.0) {
            a = from, b = ring[i], c = to;
        }
    }
    // On the floor the three are in line, and in a dent the filled side is the other one.
    float bulge = cross2(b - a, c - b);
    if (abs(bulge) < 1e-4) return cross2(p - a, normalize(c - a));
    return sign(bulge) * sd_loop_blinn(p, a, b, c);
}

vec3 color_for_pixel(vec2 pixel, float time) {
    vec2 ring[MASSES], low = vec2(1e9), high = vec2(-1e9);
    vec4 mean = vec4(0);
    for (int i = 0; i < MASSES; i++) {
        ring[i] = mass(i).xy;
        mean += mass(i) / float(MASSES);
        low = min(low, ring[i]), high = max(high, ring[i]);
    }
    pixel = pixel * back() + vec2(follow() * mean.x, 0);

    // Space that moves and squashes with the jelly, in which it is about a circle of radius 1.
    vec2 q = (pixel - mean.xy) / (0.5 * (high - low));

    vec3 c = mix(hex_color(0xffe9c7), hex_color(0xffc2a8), 0.5 * length(pixel));
    fill(c, pixel.y - FLOOR - 0.16, hex_color(0xe98f84));
    float height = low.y - FLOOR;
    vec2 spread = vec2(high.x - low.x, 0.15) / (1.9 + height);
    float shadow = sd_ellipse(pixel - vec2(mean.x, FLOOR), spread);
    fill(c, shadow, mix(hex_color(0xb35f6c), c, min(0.6 * height, 1.0)));

    vec3 ink = hex_color(0x123c4d);
    float shade = smoothstep(0.2, 1.5, distance(q, vec2(-0.2, 0.4)));
    vec3 jam = mix(hex_color(0x86f0cf), hex_color(0x14a9b0), shade);
    fill(jam, RADIUS * sd_arc(rotate(q, 0.65), 0.76, 0.28) - 0.022, vec3(1));
    vec2 face = RADIUS * (q - 0.07 * mean.zw); // The face leads the way.
    float open = 1.0 - 0.85 * pulse(mod(time, 2.5), 1.8, 2.05);
    vec2 eye = face - vec2(face.x < 0.0 ? -0.13 : 0.13, 0.03);
    vec2 cheek = mirror_x(face) - vec2(0.22, -0.06);
    fill(jam, sd_ellipse(cheek, vec2(0.055, 0.032)), hex_color(0xff9fae));
    fill(jam, sd_ellipse(eye, vec2(0.042, 0.06 * open)), ink);
    fill(jam, sd_circle(eye - vec2(-0.012, 0.022), 0.03 * open - 0.015), vec3(1));
    float gasp = 0.045 + 0.06 * smoothstep(0.0, 0.3, height);
    fill(jam, sd_intersect(sd_ellipse(face + vec2(0, 0.05), vec2(0.06, gasp)), face.y + 0.05), ink);

    // The estimate of the distance is only good near the curve, so trust it only there.
    float bounds = sd_box(pixel - 0.5 * (low + high), 0.5 * (high - low));
    float d = sd_intersect(outline(pixel, mean.xy, ring), bounds);
    fill(c, d - 0.014, ink);
    fill(c, d, jam);
    return c;
}
