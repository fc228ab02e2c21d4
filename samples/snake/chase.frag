// One step of the snake. Each pixel of this buffer is one joint, and the last is the apple.
#pragma shadervid -t chain=self -u speed=1.1 -u bend=0.42
#include <motion.glsl>
#include <noise.glsl>
#include <sdf.glsl>
#include "chain.glsl"

uniform float speed; // In half screen heights a second.
uniform float bend;  // The most that one link may turn from the next, in radians.
out vec4 next;

vec2 facing(float angle) { return vec2(cos(angle), sin(angle)); }

// The angle from `angle` to the direction v, the short way round.
float turn_to(vec2 v, float angle) { return repeat(atan(v.y, v.x) - angle, radians(360.0)); }

void main() {
    int me = int(gl_FragCoord.x);
    vec2 p = joint(0).xy;
    float angle = joint(0).z, stride = speed * time_delta;

    // The head steers for the apple, weaving. If that is inside its tightest circle, it goes on
    // until there is room, or it would orbit for ever.
    float tightest = 1.15 * LINK / bend, far = distance(apple().xy, p);
    float turn = turn_to(apple().xy - p, angle);
    bool room = far > 2.0 * tightest * abs(sin(turn)) - 0.05;
    turn += 0.9 * oscillate(time, 1.1) * smoothstep(0.3, 0.9, far);
    if (room) angle += clamp(8.0 * turn * stride, -stride / tightest, stride / tightest);
    p += stride * facing(angle);

    // Each joint is dragged to exactly LINK behind the one before. Pixels cannot see each
    // other's new values, so each works its own way down from the head.
    for (int i = 1; i <= min(me, JOINTS - 1); i++) {
        angle += clamp(turn_to(p - joint(i).xy, angle), -bend, bend);
        p -= LINK * facing(angle);
    }
    next = frame == 0 ? vec4(-0.6 - LINK * float(me), -0.3, 0, 0) : vec4(p, angle, 0);

    if (me == JOINTS) {
        // New apples grow on the left and on the right by turns.
        int eaten = int(apple().z) + 1;
        vec2 spot = hash_vec2(eaten) * vec2(0.8, 1.1) + vec2(0.45, -0.55);
        spot.x *= eaten % 2 == 0 ? 1.0 : -1.0;
        next = far < 0.2 ? vec4(spot, eaten, 0) : apple() + vec4(0, 0, 0, time_delta);
        if (frame == 0) next = vec4(0.9, 0.4, 0, 1);
    }
}
