// One step of the jelly. Each pixel of this buffer is one mass, and reads the last step.
#pragma shadervid -t jelly=self -u gravity=5 -u stiffness=50 -u pressure=9000
#include <motion.glsl>
#include "jelly.glsl"

uniform float gravity, stiffness, pressure;
out vec4 next;

vec2 at_rest(int i) {
    float angle = radians(360.0) * float(i) / float(MASSES);
    return RADIUS * vec2(cos(angle), sin(angle));
}

void main() {
    int me = int(gl_FragCoord.x);
    vec2 p = mass(me).xy, v = mass(me).zw, force = vec2(0, -gravity);
    vec4 mean = vec4(0);
    float dt = min(time_delta, 1.0 / 240.0); // Longer steps would blow up.
    float area = 0.0;

    // A damped spring to every other mass. Those to the two neighbours are the skin, and stiffer.
    for (int i = 0; i < MASSES; i++) {
        vec4 other = mass(i);
        area += 0.5 * cross2(other.xy, mass(i + 1).xy);
        mean += other / float(MASSES);
        float span = distance(other.xy, p), rest = distance(at_rest(i), at_rest(me));
        vec2 towards = (other.xy - p) / max(span, 1e-6);
        float k = rest < 0.6 * RADIUS ? 25.0 * stiffness : stiffness;
        force += towards * k * (span - rest + 0.006 * dot(other.zw - v, towards));
    }

    // Squeezed, it pushes outwards. That is what keeps its area.
    float full = 0.5 * float(MASSES) * cross2(at_rest(0), at_rest(1));
    vec2 across = mass(me + 1).xy - mass(me - 1).xy;
    force += pressure * (full - area) * 0.5 * vec2(across.y, -across.x);

    // Every 2.5 seconds it leaps for the other side.
    float leap = pulse(mod(time, 2.5), 2.3, 2.5);
    vec2 launch = vec2(-0.35 * sign(mean.x) - 0.5 * mean.x, 2.65);
    force += 30.0 * leap * (launch - mean.zw);

    v += force * dt;
    p += v * dt;
    if (p.y < FLOOR) { // The floor stops it, and drags.
        p.y = FLOOR;
        v = vec2(v.x * exp(-25.0 * dt), 0);
    }
    next = frame == 0 ? vec4(at_rest(me) + vec2(-0.9, 0.5), 0.25, 0) : vec4(p, v);
}
