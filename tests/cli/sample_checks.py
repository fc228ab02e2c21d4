"""What the simulated samples claim, read from their buffers. Points are complex numbers."""
import cmath
import math
import re
from pathlib import Path

import glsl_values

SAMPLES = Path(__file__).resolve().parents[2] / "samples"


def states(sample, count, *options):
    """Each frame's texels as (xy, z), from the buffer as the sample's own pragma binds it."""
    name, source = re.search(r"pragma.* -t (\w+)=(\S+)", (SAMPLES / sample).read_text()).groups()
    frames = glsl_values.read(
        f"uniform highp sampler2D {name};",
        f"bits = floatBitsToUint(texelFetch({name}, ivec2(cell.x, 0), 0)[cell.y]);",
        count, 3, "-t", f"{name}={SAMPLES}/{source}", *options)
    return [[(complex(x, y), z) for x, y, z in zip(*rows)] for rows in frames]


def blob():
    rings = [[p for p, _ in state] for state in states("blob.frag", 12, "-d", "7")]
    assert len(rings) == 420
    full = 6 * 0.42 ** 2 * math.sin(math.pi / 6)
    for frame, ring in enumerate(rings):
        area = sum((a.conjugate() * b).imag for a, b in zip(ring, ring[1:] + ring[:1])) / 2
        assert abs(area / full - 1) < 0.08, (frame, area, full)
        assert all(-0.660001 < p.imag < 1 and abs(p.real) < 16 / 9 for p in ring), (frame, ring)

    lows = [min(p.imag for p in ring) for ring in rings]
    heights = [max(p.imag for p in ring) - low for ring, low in zip(rings, lows)]
    landing = next(frame for frame, low in enumerate(lows) if low < -0.6599)
    assert abs(landing / 60 - math.sqrt(2 * (lows[0] + 0.66) / 5)) < 2 / 60, "it falls freely"
    assert min(heights) < 0.75 * heights[0], "it squashes"
    assert max(lows[landing:120]) > -0.62, "it bounces, before its first leap"


def snake():
    frames = states("snake.frag", 25, "-d", "10")
    assert len(frames) == 600
    sharpest = 0
    for frame, state in enumerate(frames):
        links = [a - b for (a, _), (b, _) in zip(state[:23], state[1:24])]
        assert all(abs(abs(link) - 0.09) < 1e-5 for link in links), (frame, links)
        sharpest = max(sharpest, *(abs(cmath.phase(a / b)) for a, b in zip(links, links[1:])))
    assert 0.2 < sharpest < 0.4201, sharpest
    assert frames[-1][24][1] >= 3, "it catches apples"


if __name__ == "__main__":
    glsl_values.main(globals())
