"""Reads exact 32-bit values out of shaders, for the checks of the library and of the samples."""
import struct
import subprocess
import sys
from pathlib import Path

# Each value takes two opaque pixels, side by side, with two of its bytes in each.
SHADER = """#version 300 es
precision highp float;
precision highp int;
%s
out vec4 color;
void main() {
    ivec2 cell = ivec2(gl_FragCoord.xy) / ivec2(2, 1);
    uint bits = 0u;
    %s
    bits >>= 16 * (int(gl_FragCoord.x) & 1);
    color = vec4(bits & 255u, (bits >> 8) & 255u, 0, 255) / 255.0;
}
"""


def read(head, body, columns, rows, *options, kind="f"):
    """What `body` leaves in `bits` for each `cell`, as values[frame][cell.y][cell.x]."""
    Path("values.frag").write_text(SHADER % (head, body))
    raw = subprocess.run(
        ["shadervid", "-q", "values.frag", "-s", f"{2 * columns}x{rows}", "--format", "raw",
         *options], stdout=subprocess.PIPE, check=True).stdout
    packed = b"".join(raw[i:i + 2] for i in range(0, len(raw), 4))
    lines = list(struct.iter_unpack(f"<{columns}{kind}", packed))
    assert lines, "no frames"
    return [lines[i:i + rows][::-1] for i in range(0, len(lines), rows)]


def main(checks):
    checks[sys.argv[1]]()
