// Bends a strip of the mesh along a Catmull-Rom spline through the joints.
// The mesh has three rows, and later ones cover earlier ones: the ground, a shadow, the snake.
#include <sdf.glsl>
#include "chain.glsl"

in vec4 a_position;
in vec2 a_texcoord;
out vec2 skin; // x: the distance behind the head. y: the distance from the spine.
flat out int layer;

const int COLUMNS = 480;
const float HALF_WIDTH = 0.14, SNOUT = 0.4;

// The joints, with more in a straight line beyond each end.
vec2 knot(int i) {
    int nearest = clamp(i, 0, JOINTS - 1);
    vec4 j = joint(nearest);
    return j.xy + LINK * float(nearest - i) * vec2(cos(j.z), sin(j.z));
}

void main() {
    layer = gl_VertexID / (6 * COLUMNS);
    float side = 2.0 * (3.0 * a_texcoord.y - float(layer)) - 1.0;
    skin = vec2(mix(-SNOUT, LINK * float(JOINTS), a_texcoord.x), HALF_WIDTH * side);

    int i = int(floor(skin.x / LINK));
    float t = skin.x / LINK - float(i);
    vec2 a = knot(i - 1), b = knot(i), c = knot(i + 1), d = knot(i + 2);
    vec2 along = normalize(catmull_rom_tangent(a, b, c, d, t));
    vec2 p = catmull_rom_point(a, b, c, d, t) + skin.y * vec2(-along.y, along.x);
    p = upright(p);
    if (layer == 1) p += vec2(0.018, -0.03);

    p /= back();
    p.x *= resolution.y / resolution.x;
    gl_Position = vec4(layer == 0 ? vec2(a_position.x, side) : p, 0, 1);
}
