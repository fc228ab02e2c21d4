// Three metal rings turn about a lamp: a ray-marched scene with soft shadows and reflections.
// The lamp is brighter than white, so try --transfer pq. Or try -u lamp=0.2,0.6,1
#pragma shadervid --loop 8 --samples 2 -u lamp=1,0.33,0.06
#include <color.glsl>
#include <motion.glsl>
#include <sdf.glsl>

uniform vec3 lamp; // Its colour, in linear light, as are all colours here until the last line.

const float LOOP = 8.0, TURN = radians(360.0), FLOOR = -1.3, BULB = 0.3, REACH = 1.12, FAR = 1e3;
const vec3 KEY = normalize(vec3(-0.7, 0.9, 0.35));
const vec3 METALS[3] = vec3[](vec3(1, 0.72, 0.3), vec3(0.8, 0.85, 0.92), vec3(0.95, 0.45, 0.3));

mat3 frames[3]; // From the world to each ring's own space. Each is hinged in the one outside it.

mat3 about_x(float a) { return mat3(1, 0, 0, 0, cos(a), sin(a), 0, -sin(a), cos(a)); }
mat3 about_y(float a) { return mat3(cos(a), 0, -sin(a), 0, 1, 0, sin(a), 0, cos(a)); }

// The distance to the nearest ring in x, and its number in y.
vec2 rings(vec3 p) {
    vec2 nearest = vec2(FAR);
    for (int i = 0; i < 3; i++) {
        vec3 q = frames[i] * p;
        vec2 section = vec2(length(q.xy) - 1.0 + 0.22 * float(i), q.z);
        float d = sd_rounded_box(section, vec2(0.055, 0.1), 0.04);
        if (d < nearest.x) nearest = vec2(d, i);
    }
    return nearest;
}

// Where a ray enters and leaves a ball about the origin. A miss enters at FAR.
vec2 ball(vec3 from, vec3 way, float radius) {
    float middle = -dot(from, way), square = radius * radius + middle * middle - dot(from, from);
    if (square < 0.0 || middle + sqrt(square) < 0.0) return vec2(FAR, 0);
    return middle + vec2(-1, 1) * sqrt(square);
}

// Only the ball that holds the rings is marched through, so most of the picture is cheap.
float march(vec3 from, vec3 way) {
    vec2 span = ball(from, way, REACH);
    float t = max(span.x, 0.0);
    for (int i = 0; i < 70 && t < span.y; i++) {
        float d = rings(from + t * way).x;
        if (d < 1e-3) return t;
        t += d;
    }
    return FAR;
}

// A ray that passes close to a ring is partly shaded by it.
float unshaded(vec3 from, vec3 way, float far, float sharpness) {
    vec2 span = ball(from, way, REACH + 0.5);
    float light = 1.0, t = max(span.x, 0.03);
    for (int i = 0; i < 32 && t < min(span.y, far) && light > 0.0; i++) {
        float d = rings(from + t * way).x;
        light = min(light, 0.5 + sharpness * d / t);
        t += max(d, 0.04);
    }
    return smoothstep(0.0, 1.0, light);
}

vec3 haze(vec3 way) { return vec3(0.002, 0.005, 0.014) * (0.4 + 2.2 * exp(-5.0 * abs(way.y))); }

// Metal shows only what is around it: here, a studio's three soft boxes.
vec3 studio(vec3 way) {
    vec3 c = haze(way) + vec3(0.1, 0.12, 0.17) * smoothstep(0.0, 0.8, way.y);
    c += vec3(2.6, 2.4, 2.2) * smoothstep(0.78, 0.92, dot(way, KEY));
    c += vec3(0.7, 0.9, 1.7) * smoothstep(0.7, 0.95, dot(way, normalize(vec3(1, 0.25, 0.3))));
    return c + vec3(0.9, 0.75, 0.6) * smoothstep(0.55, 1.0, dot(way, vec3(-0.29, 0.1, 0.95)));
}

vec3 lamplight(vec3 p, vec3 normal) {
    float far = length(p), facing = dot(normal, -p / far);
    if (facing <= 0.0) return vec3(0);
    return lamp * facing * unshaded(p, -p / far, far - BULB, 7.0) / (far * far);
}

vec3 trace(vec3 from, vec3 way) {
    vec3 c = vec3(0), tint = vec3(1);
    for (int bounce = 0; bounce < 3; bounce++) {
        float to_ring = march(from, way), to_bulb = ball(from, way, BULB).x;
        float to_floor = way.y < 0.0 ? min((FLOOR - from.y) / way.y, FAR) : FAR;
        float t = min(to_ring, min(to_bulb, to_floor));
        float passes = length(from + way * clamp(-dot(from, way), 0.0, t));
        c += tint * lamp * (0.9 * exp(-9.0 * max(passes - BULB, 0.0)) + 0.08 * exp(-2.2 * passes));
        if (t >= FAR) return c + tint * (bounce == 0 ? haze(way) : studio(way));

        vec3 p = from + t * way, normal = vec3(0, 1, 0);
        if (t == to_bulb) return c + tint * (2.0 * lamp + 2.0 * pow(abs(dot(p, way)) / BULB, 4.0));
        if (t == to_floor) {
            float near = exp(-0.03 * dot(p.xz, p.xz));
            float grooves = 0.4 + 0.6 * smoothstep(0.01, 0.03, abs(repeat(length(p.xz), 0.6)));
            vec3 light = 1.1 * lamplight(p, normal) +
                         vec3(0.002, 0.008, 0.02) * (0.4 + unshaded(p, KEY, FAR, 5.0));
            c += tint * mix(haze(way), light * grooves, near);
            tint *= 0.16 * near * grooves;
        } else {
            vec2 hit = rings(p), e = vec2(1e-3, 0);
            vec3 beside = vec3(rings(p + e.xyy).x, rings(p + e.yxy).x, rings(p + e.yyx).x);
            normal = normalize(beside - hit.x);
            vec3 metal = METALS[int(hit.y)];
            c += tint * metal * (0.35 * lamplight(p, normal) + 0.14 * max(dot(normal, KEY), 0.1));
            tint *= mix(0.75 * metal, vec3(1), pow(clamp(1.0 + dot(way, normal), 0.0, 1.0), 5.0));
        }
        from = p + 4e-3 * normal;
        way = reflect(way, normal);
    }
    return c;
}

vec3 color_for_pixel(vec2 pixel, float time) {
    float angle = TURN * loop_phase(time, LOOP);
    frames[0] = about_y(angle - 0.5) * about_x(0.25);
    frames[1] = about_x(0.9 - angle) * frames[0];
    frames[2] = about_y(1.0 - 2.0 * angle) * frames[1];

    pixel *= max(1.0, 0.8 * resolution.y / resolution.x); // A narrow frame steps back.
    mat3 camera = about_y(0.15 * oscillate(time, LOOP)) * about_x(-0.27);
    vec3 c = trace(camera * vec3(0, -0.16, 5), camera * normalize(vec3(pixel, -3.3)));
    return linear_to_srgb(c * (1.0 - 0.08 * min(dot(pixel, pixel), 5.0)));
}
