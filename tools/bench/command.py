#!/usr/bin/env python3
"""Measures the figures in docs/batch.md and docs/watch.md: tools/bench/command.py [batch] [watch]

Every shader is new to the driver, so Mesa's cache of compiled shaders never helps."""
import os
import pty
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = ROOT / os.environ.get("BUILD", "build") / "shadervid"
RINGS = """void mainImage(out vec4 c, in vec2 p) {
    float r = length(p / iResolution.y - 0.5);
    c = vec4(0.5 + 0.5 * cos(r * %.6f + iTime + vec3(0, 2, 4)), 1);
}
"""


def make_shaders(folder: str, count: int) -> list[Path]:
    os.mkdir(folder)
    for number in range(count):
        Path(folder, f"{number}.frag").write_text(RINGS % random.uniform(10, 90))
    return sorted(Path(folder).iterdir())


def run(*arguments: str | Path) -> tuple[float, float, float]:
    """Returns wall seconds, CPU seconds, and the peak of the largest process in MB."""
    began = time.monotonic()
    child = subprocess.Popen([PROGRAM, *arguments, "-q", "--size", "256"])
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"shadervid failed: {arguments}")
    return time.monotonic() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def run_batch(count: int) -> tuple[float, float, float]:
    make_shaders(f"batch{count}", count)
    return run("batch", f"batch{count}", "-o", "out/{name}.png")


def measure_batch() -> None:
    runs = [run(shader, "-o", "alone.png") for shader in make_shaders("alone", 100)]
    wall, cpu = sum(r[0] for r in runs), sum(r[1] for r in runs)
    batch_wall, batch_cpu, _ = run_batch(100)
    print(f"100 separate runs: {wall:.1f} s, {cpu:.1f} s of CPU")
    print(f"one batch of 100: {batch_wall:.1f} s ({batch_wall / wall:.0%}), "
          f"{batch_cpu:.1f} s of CPU ({batch_cpu / cpu:.0%})")
    for count in 20, 200:
        print(f"peak memory for {count} shaders: {run_batch(count)[2]:.0f} MB")


def measure_watch() -> None:
    """Each save paints a strip in a new colour, which is then awaited on the terminal."""
    source = (ROOT / "samples/rick.frag").read_text().replace("color_for_pixel", "original")

    def save() -> bytes:
        colour = tuple(random.randrange(256) for _ in range(3))
        Path("rick.frag").write_text(
            source + "vec3 color_for_pixel(vec2 p, float t) {"
            "return p.y > 0.8 ? vec3(%d, %d, %d) / 255.0 : original(p, t); }" % colour)
        return b"38;2;%d;%d;%dm" % colour

    def wait_for(mark: bytes) -> float:
        began, seen = time.monotonic(), b""
        while mark not in seen:
            seen = seen[-len(mark):] + os.read(terminal, 1 << 16)
        return time.monotonic() - began

    mark = save()
    child, terminal = pty.fork()
    if child == 0:
        script = 'stty cols 160 rows 48; TERM=tmux exec "$0" watch rick.frag'
        os.execlp("sh", "sh", "-c", script, PROGRAM)
    wait_for(mark)
    delays = [wait_for(save()) for _ in range(7)]
    os.write(terminal, b"q")
    wait_for(b"\033[?1049l")
    usage = os.wait4(child, 0)[2]
    cpu = (usage.ru_utime + usage.ru_stime) / (len(delays) + 1)
    print(f"save to picture: median {statistics.median(delays):.2f} s, "
          f"from {min(delays):.2f} to {max(delays):.2f} s; {cpu:.2f} s of CPU a load")


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    for name in sys.argv[1:] or ["batch", "watch"]:
        print(f"load average {os.getloadavg()[0]:.1f}")
        {"batch": measure_batch, "watch": measure_watch}[name]()
