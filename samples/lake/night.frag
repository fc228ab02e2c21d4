// Draws night.jpg: the lake under the northern lights.
#include "lake.glsl"

vec3 sky(vec2 p) {
    vec3 c = mix(hex_color(0x12405c), hex_color(0x050a24), smoothstep(0.0, 1.0, p.y));
    ivec2 cell = ivec2(floor(22.0 * p));
    float star = distance(fract(22.0 * p), 0.15 + 0.7 * hash_vec2(cell));
    c += pow(hash_float(cell + 99), 5.0) * (1.0 - smoothstep(0.0, 0.09, star));
    for (int i = 0; i < 3; i++) { // Curtains, each bright at its hem and fading upwards.
        float x = p.x + 7.0 * float(i), sway = gradient_noise(vec2(0.9 * x, 0.85));
        float above = p.y - 0.36 - 0.17 * float(i) - 0.55 * sway;
        float rays = 0.8 + 0.2 * value_noise(38.0 * (x + 0.4 * sway - 0.1 * p.x * p.y));
        float glow = smoothstep(-0.05, 0.03, above) * exp(-5.0 * max(above, 0.0) / rays);
        vec3 tint = mix(vec3(0.1, 1, 0.55), vec3(0.9, 0.2, 1), smoothstep(0.0, 0.4, above));
        c += 0.55 * glow * rays * tint;
    }
    return c;
}

vec3 color_for_pixel(vec2 pixel, float time) {
    return lake(pixel, hex_color(0x1f6b78), hex_color(0x030717));
}
