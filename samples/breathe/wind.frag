// A sky, and a picture of grass that gusts of noise travel across.
#pragma shadervid -t meadow=meadow.png,wrap=mirror -u period=6 -u strength=0.07
#include <color.glsl>
#include <motion.glsl>
#include <noise.glsl>
#include "view.glsl"

uniform sampler2D meadow;
uniform float period, strength;

vec3 color_for_pixel(vec2 pixel, float time) {
    // A narrow frame shows the middle of the meadow, and the sun comes in and up.
    float seen = min(9.0 * resolution.x / (16.0 * resolution.y), 1.0) * back();
    vec2 at = vec2(uv.x * seen + 0.5 * (1.0 - seen), min(uv.y * back(), 1.0));
    vec2 sun = vec2(-1.15 * seen, 0.3 + 0.9 * (back() - seen));
    pixel = viewed(pixel);

    float phase = loop_phase(time, period), edge = 3.0 * back() / resolution.y;
    float height = smoothstep(-0.4, 1.1 + 2.0 * (back() - 1.0), pixel.y);
    vec3 c = mix(hex_color(0xffe6bd), hex_color(0x74b9e0), height);
    c = mix(c, hex_color(0xfffbe6), coverage(distance(pixel, sun) - 0.2, edge));
    float far = pixel.y - 0.02 - 0.14 * value_noise(1.6 * pixel.x + 3.0);
    float near = pixel.y + 0.27 - 0.12 * value_noise(1.1 * pixel.x + 9.0);
    c = mix(c, hex_color(0x9fc3c0), coverage(far, edge));
    c = mix(c, hex_color(0xb4d58c), coverage(near, edge));

    // The roots stay where they are, and the tips move the most.
    float gust = periodic_noise(vec2(3.0 * at.x - 4.0 * phase, at.y), ivec2(4, 4));
    gust += 0.3 * oscillate(time - 4.0 * at.x, period / 4.0);
    return over(texture(meadow, vec2(at.x - 2.0 * strength * gust * at.y * at.y, at.y)), c);
}
