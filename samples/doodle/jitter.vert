// Moves each corner of the mesh at random, to a new place `rate` times a second.
#include <motion.glsl>
#include <noise.glsl>

uniform float rate, shake;
in vec4 a_position;
in vec2 a_texcoord;
out vec2 place;

void main() {
    // Cells do not share vertices. The key is the corner's position, so that they move together.
    ivec2 corner = ivec2(round(a_texcoord * 997.0));
    vec2 push = 2.0 * hash_vec2(ivec3(corner, snap_index(time, rate) % 4)) - 1.0;
    push *= step(abs(a_position.xy), vec2(0.999)); // The border stays, so that no gap opens.

    place = a_texcoord;
    gl_Position = vec4(a_position.xy + shake * push * vec2(1, resolution.x / resolution.y), 0, 1);
}
