// Draws meadow.png.
#pragma shadervid --size 720p --alpha
#include <color.glsl>
#include <noise.glsl>
#include <sdf.glsl>

vec4 color_for_pixel(vec2 pixel, float time) {
    vec4 c = vec4(hex_color(0x6fb064), 0);
    for (int row = 0; row < 5; row++) { // From the back to the front.
        float near = float(row) / 4.0, spacing = 0.13 + 0.02 * float(row);
        vec3 green = mix(hex_color(0x86bf6c), hex_color(0x24664f), near);
        for (int neighbour = -1; neighbour <= 1; neighbour++) {
            int plant = int(round(pixel.x / spacing)) + neighbour;
            vec2 luck = hash_vec2(ivec2(plant, row));
            vec2 q = pixel - vec2(spacing * float(plant), -1.0);
            float tall = (0.8 - 0.5 * near) * (0.65 + 0.5 * luck.y);
            q.x -= 0.2 * (luck.x - 0.5) * q.y * q.y / (tall * tall);
            bool flower = hash_float(ivec2(plant, row + 9)) < 0.2;
            paint(c, sd_taper(q, vec2(0), vec2(0, tall), flower ? 0.01 : 0.05, 0.002), green);
            q.y -= flower ? tall + 0.03 : 9.0;
            vec3 petal = luck.x < 0.5 ? hex_color(0xfffaf0) : hex_color(0xff9aa8);
            paint(c, sd_ellipse(repeat_around(q, 7) - vec2(0, 0.042), vec2(0.018, 0.032)), petal);
            paint(c, sd_circle(q, 0.022), hex_color(0xffc23d));
        }
        float tufts = 3.0 * abs(repeat(pixel.x + 0.3 * near, 0.5 * spacing));
        paint(c, pixel.y + 0.62 + 0.3 * near + tufts, green);
    }
    return c;
}
