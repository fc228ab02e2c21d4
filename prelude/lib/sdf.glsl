// Signed distances in the plane: negative inside a shape, zero on its edge, positive outside.
// Lines and curves have no inside, so subtract half of the width that they should have.
#pragma once

// ---- Space. Each function changes the point, and so acts on whatever is drawn with it.

// Turns the shape anticlockwise, by turning the point clockwise. Angles are in radians.
vec2 rotate(vec2 p, float angle) {
    float c = cos(angle), s = sin(angle);
    return vec2(c * p.x + s * p.y, c * p.y - s * p.x);
}

vec2 rotate(vec2 p, float angle, vec2 pivot) {
    return rotate(p - pivot, angle) + pivot;
}

// Shows the right half on the left as well.
vec2 mirror_x(vec2 p) {
    return vec2(abs(p.x), p.y);
}

// Shows the top half at the bottom as well.
vec2 mirror_y(vec2 p) {
    return vec2(p.x, abs(p.y));
}

// Copies the shape at the origin to every multiple of the spacing.
float repeat(float x, float spacing) {
    return x - spacing * floor(x / spacing + 0.5);
}

vec2 repeat(vec2 p, vec2 spacing) {
    return p - spacing * floor(p / spacing + 0.5);
}

// Copies a shape on the positive y axis `count` times around the origin.
vec2 repeat_around(vec2 p, int count) {
    float sector = radians(360.0) / float(count);
    float angle = p == vec2(0) ? 0.0 : atan(-p.x, p.y);
    return rotate(p, sector * floor(angle / sector + 0.5));
}

// ---- Combining distances.

float sd_union(float a, float b) {
    return min(a, b);
}

float sd_intersect(float a, float b) {
    return max(a, b);
}

// a, with b cut out of it.
float sd_subtract(float a, float b) {
    return max(a, -b);
}

// A union with its creases filled, wherever the two distances are within `blend` of each other.
float sd_smooth_union(float a, float b, float blend) {
    float overlap = max(blend - abs(a - b), 0.0);
    return min(a, b) - overlap * overlap / max(4.0 * blend, 1e-20);
}

// A line of the given width, centred on the shape's edge.
float sd_outline(float d, float width) {
    return abs(d) - 0.5 * width;
}

// ---- Shapes.

float sd_circle(vec2 p, float radius) {
    return length(p) - radius;
}

float sd_box(vec2 p, vec2 half_size) {
    vec2 beyond = abs(p) - half_size;
    float most = max(beyond.x, beyond.y);
    return most < 0.0 ? most : length(max(beyond, 0.0));
}

float sd_rounded_box(vec2 p, vec2 half_size, float radius) {
    radius = min(radius, min(half_size.x, half_size.y));
    return sd_box(p, half_size - radius) - radius;
}

// An estimate: the sign is exact, and the distance is good near the edge.
float sd_ellipse(vec2 p, vec2 radii) {
    float level = length(p / radii), slope = length(p / (radii * radii));
    return slope > 0.0 ? (level - 1.0) * level / slope : -min(radii.x, radii.y);
}

float sd_segment(vec2 p, vec2 a, vec2 b) {
    vec2 along = b - a;
    float t = dot(p - a, along) / max(dot(along, along), 1e-20);
    return distance(p, a + along * clamp(t, 0.0, 1.0));
}

// A circle at a, a circle at b, and everything between them.
float sd_taper(vec2 p, vec2 a, vec2 b, float radius_a, float radius_b) {
    float span = max(distance(a, b), 1e-10);
    vec2 axis = (b - a) / span, q = p - a;
    float aside = abs(q.x * axis.y - q.y * axis.x);
    // The sides slope, so the nearest of the circles between is not the one straight across.
    float growth = (radius_b - radius_a) / span;
    float nearest = dot(q, axis) + aside * growth * inversesqrt(max(1.0 - growth * growth, 1e-20));
    float t = abs(growth) < 1.0 ? clamp(nearest / span, 0.0, 1.0) : step(0.0, growth);
    return distance(p, mix(a, b, t)) - mix(radius_a, radius_b, t);
}

float sd_triangle(vec2 p, vec2 a, vec2 b, vec2 c) {
    float d = min(sd_segment(p, a, b), min(sd_segment(p, b, c), sd_segment(p, c, a)));
    vec3 x = vec3(a.x, b.x, c.x) - p.x, y = vec3(a.y, b.y, c.y) - p.y;
    vec3 sides = cross(x, y);
    return all(greaterThan(sides, vec3(0))) || all(lessThan(sides, vec3(0))) ? -d : d;
}

// Tips at radius `outer`, one of them straight up, and notches at radius `inner`.
float sd_star(vec2 p, int points, float outer, float inner) {
    float half_sector = radians(180.0) / float(points);
    vec2 tip = vec2(0, outer), notch = inner * vec2(sin(half_sector), cos(half_sector));
    vec2 q = mirror_x(repeat_around(p, points));
    float d = sd_segment(q, tip, notch);
    return notch.x * (q.y - tip.y) < (notch.y - tip.y) * q.x ? -d : d;
}

// The top of a circle, reaching `half_angle` radians to each side.
float sd_arc(vec2 p, float radius, float half_angle) {
    vec2 q = mirror_x(p), end = vec2(sin(half_angle), cos(half_angle));
    return q.x * end.y < q.y * end.x ? abs(length(q) - radius) : distance(q, radius * end);
}

// The curve y = k x^2. Its inside is the inside of the cup, and is above it when k is 0.
float sd_parabola(vec2 p, float k) {
    vec2 q = vec2(abs(p.x), k < 0.0 ? -p.y : p.y);
    k = max(abs(k), 1e-9);
    // The nearest x is the greatest root of a x^3 + b x - q.x. That is convex for x > 0, so
    // Newton's method cannot miss from above. Both guesses are upper bounds.
    float a = 2.0 * k * k, b = 1.0 - 2.0 * k * q.y;
    float x = min(max(q.x, sqrt(max(q.y, 0.0) / k)),
                  pow(q.x / a + 1e-30, 1.0 / 3.0) + sqrt(max(-b, 0.0) / a));
    for (int i = 0; i < 5; i++) x -= ((a * x * x + b) * x - q.x) / max(3.0 * a * x * x + b, 1e-9);
    float d = distance(q, vec2(x, k * x * x));
    return q.y > k * q.x * q.x ? -d : d;
}

// ---- Curves. t runs from 0 to 1.

// The quadratic Bezier curve that leaves a towards b, and arrives at c from b.
vec2 bezier_point(vec2 a, vec2 b, vec2 c, float t) {
    return mix(mix(a, b, t), mix(b, c, t), t);
}

// The t of the curve's nearest point to p.
float bezier_nearest(vec2 p, vec2 a, vec2 b, vec2 c) {
    vec2 start = a - p, speed = b - a, bend = a - 2.0 * b + c;
    // The slope of the squared distance is a cubic in t, whose first and last roots are the
    // minima. Newton's method finds one from each end, even if the curve is straight.
    float k3 = dot(bend, bend), k2 = 3.0 * dot(speed, bend);
    float k1 = 2.0 * dot(speed, speed) + dot(start, bend), k0 = dot(start, speed);
    vec2 t = vec2(0, 1);
    for (int i = 0; i < 10; i++) {
        vec2 slope = ((k3 * t + k2) * t + k1) * t + k0;
        t = clamp(t - slope / max((3.0 * k3 * t + 2.0 * k2) * t + k1, 1e-20), 0.0, 1.0);
    }
    vec2 first = start + t.x * (2.0 * speed + t.x * bend);
    vec2 last = start + t.y * (2.0 * speed + t.y * bend);
    return dot(first, first) < dot(last, last) ? t.x : t.y;
}

float sd_bezier(vec2 p, vec2 a, vec2 b, vec2 c) {
    return distance(p, bezier_point(a, b, c, bezier_nearest(p, a, b, c)));
}

// Loop and Blinn's fill: negative on the side of the Bezier curve that is away from b. The curve
// goes on past a and c, which must not be in line with b. Like sd_ellipse, it is an estimate.
float sd_loop_blinn(vec2 p, vec2 a, vec2 b, vec2 c) {
    // In coordinates where a, b and c are (0, 0), (1/2, 0) and (1, 1), the curve is v = u^2.
    mat2 to_curve = inverse(mat2(2.0 * (b - a), a - 2.0 * b + c));
    vec2 q = to_curve * (p - a);
    return (q.x * q.x - q.y) / length(vec2(2.0 * q.x, -1) * to_curve);
}

// The span from b to c of the uniform Catmull-Rom spline through a, b, c and d.
vec2 catmull_rom_point(vec2 a, vec2 b, vec2 c, vec2 d, float t) {
    vec2 leave = 0.5 * (c - a), arrive = 0.5 * (d - b), chord = c - b;
    return b + t * (chord + (1.0 - t) * ((1.0 - t) * (leave - chord) - t * (arrive - chord)));
}

// The derivative of catmull_rom_point with respect to t.
vec2 catmull_rom_tangent(vec2 a, vec2 b, vec2 c, vec2 d, float t) {
    vec2 leave = 0.5 * (c - a), arrive = 0.5 * (d - b), chord = c - b;
    return chord + (1.0 - t) * (1.0 - 3.0 * t) * (leave - chord)
                 + t * (3.0 * t - 2.0) * (arrive - chord);
}

// Within 0.1% of the distance between the farthest two of the four points.
float sd_catmull_rom(vec2 p, vec2 a, vec2 b, vec2 c, vec2 d) {
    // Six quadratic pieces, each with the ends and the mean curvature of its part of the span.
    const float piece = 1.0 / 6.0;
    float nearest = distance(p, b);
    for (int i = 0; i < 6; i++) {
        float t = float(i) * piece;
        vec2 from = catmull_rom_point(a, b, c, d, t), to = catmull_rom_point(a, b, c, d, t + piece);
        vec2 control = 2.0 * catmull_rom_point(a, b, c, d, t + 0.5 * piece) - 0.5 * (from + to);
        nearest = min(nearest, sd_bezier(p, from, control, to));
    }
    return nearest;
}
