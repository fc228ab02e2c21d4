// A filter that prints footage as a comic is printed: four screens of dots, on rough paper.
// Try your own: shadervid halftone.frag clip.mp4 -u dots=120 -u prints=0
#pragma shadervid --samples 1 -t footage=lake/dusk.jpg,filter=linear,wrap=clamp
#pragma shadervid -u dots=80 -u prints=6
#include <color.glsl>
#include <motion.glsl>
#include <noise.glsl>
#include <sdf.glsl>

uniform sampler2D footage;
uniform float dots;   // Across the frame's shorter side.
uniform float prints; // How often a second the plates are set again, never quite in register.

const vec3 PAPER = vec3(0.99, 0.96, 0.88);
const vec3 INKS[4] = vec3[](vec3(0, 0.68, 0.94), vec3(0.96, 0.13, 0.55), vec3(1, 0.91, 0.05),
                            vec3(0.1, 0.08, 0.16));
const vec4 ANGLES = radians(vec4(15, 75, 0, 45)); // The printer's, which keep moire small.

// How much cyan, magenta, yellow and black a place needs. The footage covers the frame.
vec4 separate(vec2 offset) {
    vec2 size = vec2(textureSize(footage, 0)), scale = resolution / size;
    vec3 c = texture(footage, 0.5 + offset / (size * max(scale.x, scale.y))).rgb;
    vec3 ink = 1.0 - clamp(c, 0.0, 1.0);
    float black = pow(min(ink.r, min(ink.g, ink.b)), 2.5);
    return vec4((ink - black) / max(1.0 - black, 1e-3), black);
}

vec3 color_for_pixel(vec2 pixel, float time) {
    vec2 here = 0.5 * pixel * resolution.y; // In pixels from the middle.
    float pitch = min(resolution.x, resolution.y) / dots;
    int print = snap_index(time, prints);
    float rough = 0.5 * value_noise(4.0 * here / pitch + 99.0 * hash_vec2(print));
    vec3 c = PAPER * (1.0 + 0.04 * rough);
    for (int i = 0; i < 4; i++) {
        // A dot's area is its share of ink. Some of that is read here, and not at the dot's centre,
        // so that edges stay crisp.
        vec2 plate = here + 0.35 * pitch * (hash_vec2(ivec2(print, i)) - 0.5);
        vec2 from_dot = repeat(rotate(plate, ANGLES[i]), vec2(pitch));
        float share = 0.5 * (separate(plate) + separate(plate - rotate(from_dot, -ANGLES[i])))[i];
        float radius = pitch * (0.56 * sqrt(share) + 0.16 * pow(share, 4.0)) * (1.0 + 0.1 * rough);
        c *= mix(vec3(1), INKS[i], coverage(length(from_dot) - radius, 1.3) * min(radius, 1.0));
    }
    return c;
}
