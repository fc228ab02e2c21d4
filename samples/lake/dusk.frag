// Draws dusk.jpg: the lake at sunset.
#include "lake.glsl"

vec3 sky(vec2 p) {
    vec3 c = mix(hex_color(0xffc46b), hex_color(0xf2607d), smoothstep(0.1, 0.65, p.y));
    c = mix(c, hex_color(0x35479c), smoothstep(0.45, 1.35, p.y));
    float sun = distance(p, vec2(0, 0.42));
    c += vec3(0.5, 0.32, 0.1) * exp(-3.0 * sun);
    c = mix(c, hex_color(0xfffbe8), coverage(sun - 0.2, 0.008));
    float cloud = fractal_noise(vec2(0.9 * p.x, 7.0 * p.y), 4);
    vec3 lit = mix(hex_color(0xffb08a), hex_color(0x8a4a96), smoothstep(0.2, 1.1, sun));
    return mix(c, lit, 0.8 * smoothstep(-0.02, 0.22, cloud) * smoothstep(0.35, 0.8, p.y));
}

vec3 color_for_pixel(vec2 pixel, float time) {
    return lake(pixel, hex_color(0xf58a78), hex_color(0x1d1846));
}
