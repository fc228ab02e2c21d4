"""The GLSL library against arithmetic done another way. Points are complex numbers."""
import cmath
import colorsys
import math
import statistics

import glsl_values

# Eighths put points on the axes, corners and centres, where special cases hide.
SIDE = 21
GRID = [complex(x - 10, y - 10) / 8 for y in range(SIDE) for x in range(SIDE)]
TIMES = [(n - 100) / 128 for n in range(len(GRID))]
TAU = 2 * math.pi


def evaluate(library, expressions, kind="f"):
    """Each expression's values as n counts up, with p from GRID and t from TIMES."""
    body = f"""int n = cell.x;
        vec2 p = vec2(n % {SIDE} - 10, n / {SIDE} - 10) / 8.0;
        float t = float(n - 100) / 128.0;"""
    for row, text in enumerate(expressions):
        value = f"floatBitsToUint(float({text}))" if kind == "f" else text
        body += f"\nif (cell.y == {row}) bits = {value};"
    return glsl_values.read(library, body, len(GRID), len(expressions), "--frames", "0",
                            kind=kind)[0]


def compare(name, inputs, wanted, tolerance, kind="f", extra=""):
    rows = evaluate(f"#include <{name}.glsl>\n{extra}", list(wanted), kind)
    for (text, function), row in zip(wanted.items(), rows):
        for x, got in zip(inputs, row):
            want = function(x)
            assert abs(got - want) <= tolerance, f"{text} at {x}: got {got}, want {want}"


def vectors(*points):
    return ", ".join(f"vec2({p.real}, {p.imag})" for p in points)


def least(function, steps=48):
    """The minimum over 0..1, by trying evenly spaced values and closing in on every dip."""
    values = [function(i / steps) for i in range(steps + 1)]
    best = min(values)
    for i, value in enumerate(values):
        if value <= min(values[max(i - 1, 0):i + 2]):
            t, step = i / steps, 1 / steps
            for _ in range(14):
                step /= 2
                t = min(max(t - step, 0), t, min(t + step, 1), key=function)
            best = min(best, function(t))
    return best


def curve(point, steps=48):
    return lambda p: least(lambda t: abs(point(t) - p), steps)


def line(a, b):
    return curve(lambda t: a + (b - a) * t, 2)


def polygon(*corners):
    sides = list(zip(corners, corners[1:] + corners[:1]))

    def distance(p):
        winding = sum(cmath.phase((b - p) * (a - p).conjugate()) for a, b in sides)
        return min(line(a, b)(p) for a, b in sides) * (-1 if abs(winding) > 3 else 1)
    return distance


def box(x, y):
    return polygon(complex(x, y), complex(-x, y), complex(-x, -y), complex(x, -y))


def star(points, outer, inner):
    return polygon(*(1j * cmath.rect(inner if i % 2 else outer, math.pi * i / points)
                     for i in range(2 * points)))


def taper(a, b, first, last):
    return lambda p: least(lambda t: abs(a + (b - a) * t - p) - first - (last - first) * t, 4)


def parabola(k):
    edge = curve(lambda t: complex(4 * t - 2, k * (4 * t - 2) ** 2), 100)
    return lambda p: edge(p) * (-1 if (p.imag - k * p.real ** 2) * (k or 1) > 0 else 1)


def bezier(a, b, c):
    return lambda t: (1 - t) ** 2 * a + 2 * t * (1 - t) * b + t * t * c


def catmull_rom(a, b, c, d):
    """Barry and Goldman's pyramid of straight lines."""
    def point(t):
        x, y, z = b + (b - a) * t, b + (c - b) * t, c + (d - c) * (t - 1)
        x, y = x + (y - x) * (t + 1) / 2, y + (z - y) * t / 2
        return x + (y - x) * t
    return point


def shapes():
    corners = (-1 - 0.5j, 0.75 - 0.25j, 0.25 + 1j)
    compare("sdf", GRID, {
        "sd_circle(p, 0.7)": lambda p: abs(p) - 0.7,
        "sd_box(p, vec2(0.75, 0.4))": box(0.75, 0.4),
        "sd_rounded_box(p, vec2(1, 0.5), 0.2)": lambda p: box(0.8, 0.3)(p) - 0.2,
        "sd_rounded_box(p, vec2(1, 0.5), 9.0)": lambda p: line(-0.5, 0.5)(p) - 0.5,
        f"sd_segment(p, {vectors(*corners[:2])})": line(*corners[:2]),
        "sd_segment(p, vec2(0.5), vec2(0.5))": lambda p: abs(p - 0.5 - 0.5j),
        f"sd_triangle(p, {vectors(*corners)})": polygon(*corners),
        f"sd_triangle(p, {vectors(*corners[::-1])})": polygon(*corners),
        "sd_taper(p, vec2(-0.5, 0), vec2(0.5), 0.6, 0.1)": taper(-0.5, 0.5 + 0.5j, 0.6, 0.1),
        "sd_taper(p, vec2(0), vec2(0.25, 0), 0.1, 0.9)": taper(0, 0.25, 0.1, 0.9),
        "sd_taper(p, vec2(0), vec2(0), 0.5, 0.2)": lambda p: abs(p) - 0.5,
        "sd_star(p, 5, 1.0, 0.4)": star(5, 1, 0.4),
        "sd_star(p, 4, 0.8, 0.75)": star(4, 0.8, 0.75),
        "sd_arc(p, 0.8, 1.0)": curve(lambda t: 0.8j * cmath.rect(1, 2 * t - 1), 8),
        "sd_arc(p, 0.8, 2.5)": curve(lambda t: 0.8j * cmath.rect(1, 5 * t - 2.5), 8),
    }, 2e-4)


def curves():
    wanted = {f"sd_parabola(p, float({k}))": parabola(k) for k in (0, 0.01, 1, -3, 30)}
    for points in [(-1 - 1j, 2j, 1 - 0.5j), (-1, 0, 1), (-1, 1e-3j, 1), (-1j, 1j, -1j),
                   (-1, 1.5, 0.1j), (0.5j, 0.5j, 1), (0.5, 0.5, 0.5)]:
        wanted[f"sd_bezier(p, {vectors(*points)})"] = curve(bezier(*points))
    compare("sdf", GRID, wanted, 4e-4)


def splines():
    for points in [(-1 - 1j, -0.75 + 0.5j, 0.75 - 0.5j, 1 + 1j), (-1 - 1j, 0.1, -0.1, 1 - 1j)]:
        point, knots = catmull_rom(*points), vectors(*points)
        extent = max(abs(a - b) for a in points for b in points)
        compare("sdf", GRID, {f"sd_catmull_rom(p, {knots})": curve(point)}, extent / 1000)
    compare("sdf", TIMES, {
        f"catmull_rom_point({knots}, t).x": lambda t: point(t).real,
        f"catmull_rom_tangent({knots}, t).y":
            lambda t: (point(t + 1e-6) - point(t - 1e-6)).imag / 2e-6,
    }, 1e-4)


def estimates():
    """The ellipse and Loop and Blinn's fill, a known step away from their edges."""
    arch = bezier(-1 - 0.5j, 0.2 + 1j, 1)
    for text, point in {
        "sd_ellipse(%s, vec2(1, 0.5))": lambda t: complex(math.sin(TAU * t), math.cos(TAU * t) / 2),
        "sd_loop_blinn(%s, vec2(-1, -0.5), vec2(0.2, 1), vec2(1, 0))": arch,
    }.items():
        wanted = {}
        for t in (0.05, 0.25, 0.5, 0.9):
            along = point(t + 1e-6) - point(t)
            start, outwards = vectors(point(t)), vectors(1j * along / abs(along))
            wanted[text % f"{start} + 0.016 * p.x * {outwards}"] = lambda p: 0.016 * p.real
        compare("sdf", GRID, wanted, 0.001)


def operators():
    def around(p):
        return min(abs(p - 0.8j * cmath.rect(1, TAU * i / 5)) for i in range(5))

    compare("sdf", GRID, {
        "length(rotate(p, 0.5) - vec2(1, 0))": lambda p: abs(p - cmath.rect(1, 0.5)),
        "length(rotate(p, 0.5, vec2(1, 0)))": lambda p: abs(p - 1 + cmath.rect(1, 0.5)),
        "length(mirror_x(p) - 0.5)": lambda p: min(abs(p - x - 0.5j) for x in (0.5, -0.5)),
        "length(mirror_y(p) - 0.5)": lambda p: min(abs(p - 0.5 - y) for y in (0.5j, -0.5j)),
        "repeat(p.x, 0.7)": lambda p: math.remainder(p.real, 0.7),
        "repeat(p, vec2(9, 0.7)).y": lambda p: math.remainder(p.imag, 0.7),
        "length(repeat_around(p, 5) - vec2(0, 0.8))": around,
        "sd_union(p.x, p.y)": lambda p: min(p.real, p.imag),
        "sd_intersect(p.x, p.y)": lambda p: max(p.real, p.imag),
        "sd_subtract(p.x, p.y)": lambda p: max(p.real, -p.imag),
        "sd_outline(p.x, 0.5)": lambda p: max(p.real - 0.25, -0.25 - p.real),
        "sd_smooth_union(p.x, p.y, 0.0)": lambda p: min(p.real, p.imag),
        "sd_smooth_union(p.x, p.y, 0.5)":
            lambda p: least(lambda t: p.real * t + p.imag * (1 - t) - 0.5 * t * (1 - t), 2),
    }, 1e-5)


def mixed(*key):
    root5, root2, root3 = (math.isqrt(n << 64) % 2 ** 32 for n in (5, 2, 3))
    bits = 0
    for part in reversed(key):
        bits = ((part ^ bits) + root5) % 2 ** 32
        bits = (bits ^ bits >> 16) * root2 % 2 ** 32
        bits = (bits ^ bits >> 15) * root3 % 2 ** 32
        bits ^= bits >> 16
    return bits


def unit(*key):
    return (mixed(*key) >> 8) / 2 ** 24


def pair(*key):
    return complex(*divmod(mixed(*key), 2 ** 16)) / 2 ** 16


def hashes():
    keys = range(len(GRID))
    compare("noise", keys, {
        "hash_bits(n - 200)": lambda n: mixed(n - 200),
        "hash_bits(2147483647 - n)": lambda n: mixed(2 ** 31 - 1 - n),
        "hash_bits(ivec2(n, -n))": lambda n: mixed(n, -n),
        "hash_bits(ivec3(7, n, -3))": lambda n: mixed(7, n, -3),
    }, 0, "I")
    compare("noise", keys, {
        "hash_float(n)": unit,
        "hash_float(ivec2(n, 5))": lambda n: unit(n, 5),
        "hash_float(ivec3(1, 2, n))": lambda n: unit(1, 2, n),
        "hash_vec2(n).x": lambda n: pair(n).real,
        "hash_vec2(ivec2(5, n)).y": lambda n: pair(5, n).imag,
        "hash_vec2(ivec3(n, 1, 2)).y": lambda n: pair(n, 1, 2).imag,
    }, 0)


def avalanche():
    """Changing any one bit of the key changes each bit of the hash about half of the time."""
    rows = glsl_values.read(
        "#include <noise.glsl>",
        "int key = cell.x * 7919; bits = hash_bits(key) ^ hash_bits(key ^ (1 << cell.y));",
        1000, 32, "--frames", "0", kind="I")[0]
    for changed, row in enumerate(rows):
        for bit in range(32):
            share = statistics.fmean(value >> bit & 1 for value in row)
            assert abs(share - 0.5) < 0.08, (changed, bit, share)  # Five standard deviations.


def blend(corner, p):
    total = 0
    for x in (math.floor(p.real), math.floor(p.real) + 1):
        for y in (math.floor(p.imag), math.floor(p.imag) + 1):
            near = (1 - abs(p.real - x), 1 - abs(p.imag - y))
            total += math.prod(3 * t * t - 2 * t ** 3 for t in near) * corner(x, y)
    return total


def gradient(p):
    def corner(x, y):
        return ((2 * pair(x, y) - 1 - 1j).conjugate() * (p - complex(x, y))).real
    return blend(corner, p)


def noises():
    compare("noise", GRID, {
        "value_noise(3.0 * p.x)": lambda p: 2 * blend(lambda x, y: unit(x), 3 * p) - 1,
        "value_noise(3.0 * p)": lambda p: 2 * blend(unit, 3 * p) - 1,
        "periodic_noise(7.0 * p, ivec2(3, 5))":
            lambda p: 2 * blend(lambda x, y: unit(x % 3, y % 5), 7 * p) - 1,
        "gradient_noise(3.0 * p)": lambda p: gradient(3 * p),
        "fractal_noise(p, 2)": lambda p: (2 * gradient(p) + gradient(2 * p + 17.25 + 17.25j)) / 3,
        "fractal_noise(p, 0)": lambda p: 0,
        "warp(p, 3.0, 0.25).x": lambda p: p.real + blend(pair, 3 * p).real / 2 - 0.25,
        "warp(p, 3.0, 0.25).y": lambda p: p.imag + blend(pair, 3 * p).imag / 2 - 0.25,
    }, 1e-5)


def clamp(t):
    return min(max(t, 0), 1)


def bounce(t):
    """A ball dropped from a height of 1, with a gravity of 2."""
    clock, speed = 2.75 * clamp(t) + 1, 2
    while clock > speed:
        clock, speed = clock - speed, speed / 2
    return 1 - (speed * clock - clock * clock)


def motion():
    compare("motion", TIMES, {
        "snap_time(t, 5.0)": lambda t: math.floor(5 * t) / 5,
        "loop_phase(t, 0.5)": lambda t: 2 * t % 1,
        "ping_pong(t, 0.5)": lambda t: 4 * abs(math.remainder(t, 0.5)),
        "oscillate(t, 0.5)": lambda t: math.sin(2 * TAU * t),
        "progress(t, 0.5, 2.0)": lambda t: clamp((t - 0.5) / 1.5),
        "progress(t, 1.0, 1.0)": lambda t: t >= 1,
        "pulse(t, 1.0, 2.0)": lambda t: math.sin(math.pi * clamp(t - 1)) ** 2,
        "ease_in(t)": lambda t: clamp(t) ** 3,
        "ease_out(t)": lambda t: 1 + (clamp(t) - 1) ** 3,
        "ease_in_out(t)": lambda t: 4 * clamp(t) ** 3 if t < 0.5 else 1 - 4 * clamp(1 - t) ** 3,
        "ease_back(t)": lambda t: 3 * clamp(t) ** 3 - 7 * clamp(t) ** 2 + 5 * clamp(t),
        "ease_elastic(t)": lambda t: 1 - clamp(1 - t) ** 3 * math.cos(3 * TAU * clamp(t)),
        "ease_bounce(t)": bounce,
    }, 1e-4)


def snapping():
    """Frames that fall exactly on a change of picture, at the start and ten minutes in."""
    compare("motion", range(len(GRID)), {
        f"snap_index(float(n + {first}) / {fps}.0, {rate}.0)":
            lambda n, first=first, fps=fps, rate=rate: (n + first) * rate // fps
        for fps, rate in [(60, 6), (60, 12), (50, 25), (30, 30), (24, 7)]
        for first in (-200, 600 * fps)
    }, 0)


def decode(v):
    return v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4


def colors():
    def rgb(n):
        return n % 7 / 6, n // 7 % 7 / 6, n // 49 / 8

    color = "vec3(n % 7, n / 7 % 7, n / 49) / vec3(6, 6, 8)"
    wanted = {
        f"luminance({color})":
            lambda n: sum(decode(v) * w for v, w in zip(rgb(n), (0.2126, 0.7152, 0.0722))),
        "srgb_to_linear(vec3(n) / 440.0).r": lambda n: decode(n / 440),
        "linear_to_srgb(srgb_to_linear(vec3(n) / 440.0)).g": lambda n: n / 440,
        "srgb_to_linear(mix_light(vec3(0), vec3(1), float(n) / 440.0)).b": lambda n: n / 440,
    }
    for i in range(3):
        wanted[f"hex_color(n * 38039)[{i}]"] = \
            lambda n, i=i: (n * 38039).to_bytes(3, "big")[i] / 255
        wanted[f"hsv_to_rgb({color} - vec3(1.05, 0, 0))[{i}]"] = \
            lambda n, i=i: colorsys.hsv_to_rgb((rgb(n)[0] - 0.05) % 1, *rgb(n)[1:])[i]
        wanted[f"rgb_to_hsv({color})[{i}]"] = lambda n, i=i: colorsys.rgb_to_hsv(*rgb(n))[i]
    compare("color", range(len(GRID)), wanted, 1e-5)


def painting():
    compare("color", TIMES, {
        "coverage(t, 0.5)": lambda t: clamp(0.5 - 2 * t),
        "over(vec4(1, 0, 0, 0.25), vec3(0.5)).r": lambda t: 0.625,
        "over(vec4(1, 0, 0, 0.5), vec4(0, 0, 1, 0.5)).r": lambda t: 2 / 3,
        "over(vec4(1, 0, 0, 0.5), vec4(0, 0, 1, 0.5)).a": lambda t: 0.75,
        "over(vec4(0), vec4(0)).r": lambda t: 0,
        "opaque(t).r": lambda t: 1 if t < 0 else 0.5 if t < 0.25 else 0,
        "layer(t).r": lambda t: 1 if t < 0 else 0.5 if t < 0.25 else 0,
        "layer(t).a": lambda t: t < 0.25,
    }, 1e-6, extra="""
        vec3 opaque(float d) { vec3 c = vec3(0); paint(c, d, vec3(1), vec3(0.5), 0.25); return c; }
        vec4 layer(float d) { vec4 c = vec4(0); paint(c, d, vec3(1), vec3(0.5), 0.25); return c; }
    """)


if __name__ == "__main__":
    glsl_values.main(globals())
