// Still pictures brought to life by bending them, in three passes, each with its own uniforms:
// breathe/wind.frag blows through the meadow, breathe/hair.frag bounces her hair, and this one
// makes her breathe. Try -u depth=0.06, -u hair:bounce=0.05 or -u wind:strength=0.2.
#pragma shadervid --loop 6 --samples 1 -u period=3 -u depth=0.022
#pragma shadervid -t background=breathe/wind.frag -t figure=breathe/hair.frag,size=900x900
#include <color.glsl>
#include <motion.glsl>
#include "breathe/view.glsl"

uniform sampler2D background, figure;
uniform float period; // Seconds for one breath.
uniform float depth;  // How much taller a full breath makes her.

vec3 color_for_pixel(vec2 pixel, float time) {
    // To stretch a picture, shrink the place where it is read. Her chest grows, and her head
    // only rides on it.
    float breath = depth * ease_in_out(0.15 + 0.7 * ping_pong(time, period));
    vec2 place = 0.5 * viewed(pixel) + 0.5;
    float chest = 1.0 - smoothstep(0.1, 0.45, place.y);
    place.y -= 2.0 * breath * min(place.y, 0.35);
    place.x = 0.5 + (place.x - 0.5) / (1.0 + breath * chest);
    return over(texture(figure, place), texture(background, uv).rgb);
}
