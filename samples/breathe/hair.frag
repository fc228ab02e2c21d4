// Moves the picture where the mask is white. The mask is blurred, or the picture would tear.
#pragma shadervid -t portrait=portrait.png -t mask=mask.png -u period=3 -u bounce=0.018
#include <motion.glsl>

uniform sampler2D portrait, mask;
uniform float period, bounce;

vec4 color_for_pixel(vec2 pixel, float time) {
    // The lower the hair, the later it gets the time, so a wave runs down to the tips.
    float late = time + 2.2 * uv.y;
    vec2 spread = vec2(1.5 * pixel.x, 0.5) * oscillate(late, period);
    vec2 gust = vec2(0.6 * oscillate(late, period / 1.5), 0);
    return texture(portrait, uv - bounce * texture(mask, uv).r * (spread + gust));
}
