// A sky, and a picture of grass that gusts of noise travel across.
#pragma shadervid -t meadow=meadow.png,wrap=mirror -u period=6 -u strength=0.07
#include <color.glsl>
#include <motion.glsl>
#include <noise.glsl>

uniform sampler2D meadow;
uniform float period, strength;

vec3 color_for_pixel(vec2 pixel, float time) {
    float phase = loop_phase(time, period), edge = 3.0 / resolution.y;
    vec3 c = mix(hex_color(0xffe6bd), hex_color(0x74b9e0), smoothstep(-0.4, 1.1, pixel.y));
    c = mix(c, hex_color(0xfffbe6), coverage(distance(pixel, vec2(-1.15, 0.3)) - 0.2, edge));
    float far = pixel.y - 0.02 - 0.14 * value_noise(1.6 * pixel.x + 3.0);
    float near = pixel.y + 0.27 - 0.12 * value_noise(1.1 * pixel.x + 9.0);
    c = mix(c, hex_color(0x9fc3c0), coverage(far, edge));
    c = mix(c, hex_color(0xb4d58c), coverage(near, edge));

    // The roots stay where they are, and the tips move the most.
    float gust = periodic_noise(vec2(3.0 * uv.x - 4.0 * phase, uv.y), ivec2(4, 4));
    gust += 0.3 * oscillate(time - 4.0 * uv.x, period / 4.0);
    return over(texture(meadow, vec2(uv.x - 2.0 * strength * gust * uv.y * uv.y, uv.y)), c);
}
