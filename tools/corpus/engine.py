"""The native engine against llvmpipe: what it draws, how like, and how fast."""
import json
import math
import statistics
import subprocess
from collections import Counter
from dataclasses import replace
from typing import Iterable

from checks import CLOCK_STEP, Rig, share
from render import Run, psnr
from shaders import Shader, is_one_pass

ONE_PASS_DB = 45
ANY_DB = 40
# Compiling is most of the time, so only one shader in this many is drawn on every instruction set.
EVERY_SET = 10
HEAVY_SECONDS = 0.01
HEAVY_COUNT = 50
# Each side draws about this long, since the clock counts in thousandths.
TIMED_SECONDS = 0.3
MOST_FRAMES = 100


def native_devices(rig: Rig) -> list[str]:
    """One for each instruction set that this CPU has."""
    listing = subprocess.run([rig.renderer.program, "devices", "--json"], capture_output=True,
                             check=True)
    return [each["id"] for each in json.loads(listing.stdout)["engines"]
            if each["kind"] == "native"]


def likeness(rig: Rig, shaders: Iterable[Shader]) -> None:
    """Of the shaders that llvmpipe draws: those that the engine draws, and how like its are."""
    best, *others = native_devices(rig)
    count: Counter[str] = Counter()
    for shader in shaders:
        want = rig.run(shader, "--device=cpu")
        if not want.ok:
            continue
        count["tried"] += 1
        got = rig.run(shader, f"--device={best}")
        if not got.ok:
            print(f"{shader}: {got.cause}: {got.message}")
            continue
        decibels, one_pass = psnr(got.pixels, want.pixels), is_one_pass(shader)
        compared = others if count["drawn"] % EVERY_SET == 0 else []
        differing = [device for device in compared
                     if rig.run(shader, f"--device={device}").pixels != got.pixels]
        count.update(drawn=1, one_pass=one_pass, identical=decibels == math.inf,
                     one_pass_like=one_pass and decibels >= ONE_PASS_DB,
                     like=decibels >= ANY_DB, compared=bool(compared),
                     same_bits=bool(compared) and not differing)
        if differing:
            print(f"{shader}: other bits on {', '.join(differing)}")
        if decibels < (ONE_PASS_DB if one_pass else ANY_DB):
            limit = ", where llvmpipe warns" if "llvmpipe" in want.warnings else ""
            rig.show(shader, f"{decibels:.1f} dB{limit}", got.pixels, want.pixels)
    print()
    share("drawn by the engine", count["drawn"], count["tried"])
    share(f"one pass, within {ONE_PASS_DB} dB", count["one_pass_like"], count["one_pass"])
    share(f"any kind, within {ANY_DB} dB", count["like"], count["drawn"])
    share("identical", count["identical"], count["drawn"])
    if others:
        share(f"the same bits on {', '.join(others)}", count["same_bits"], count["compared"])


def timed(rig: Rig, shader: Shader, device: str, frames: int) -> Run:
    return rig.run(shader, f"--device={device}", f"--frames=0-{frames - 1}", "--format=null",
                   "--samples=1", "--no-audio")


def cpu_seconds(run: Run) -> float:
    return max(run.figure("cpu"), CLOCK_STEP)


def time_against_baseline(rig: Rig, shaders: Iterable[Shader], least: float, most: float) -> None:
    """Times up to `most` shaders of those that take llvmpipe `least` seconds a frame or more."""
    baseline = replace(rig, renderer=replace(rig.renderer, program=rig.baseline))
    devices = native_devices(rig)
    rows: list[list[float]] = []
    for shader in shaders:
        if len(rows) >= most:
            break
        first = timed(baseline, shader, "cpu", 1)
        if not first.ok or cpu_seconds(first) < least:
            continue
        frames = min(math.ceil(TIMED_SECONDS / cpu_seconds(first)), MOST_FRAMES)
        runs = [first if frames == 1 else timed(baseline, shader, "cpu", frames)]
        if not runs[0].ok or cpu_seconds(runs[0]) / frames < least:
            continue
        runs += [timed(rig, shader, device, frames) for device in devices]
        # Where llvmpipe cuts a loop short, it does less work.
        if not all(run.ok for run in runs) or "llvmpipe" in runs[0].warnings:
            print(f"{shader}: left out: {runs[0].warnings or runs[-1].message}")
            continue
        if "repeats:" in runs[-1].log:
            print(f"{shader}: left out: the same picture in every frame is not drawn again")
            continue
        rows.append([cpu_seconds(run) / frames for run in runs])
        print(f"{shader}: {1000 * rows[-1][0]:.1f} ms;",
              ", ".join(f"{rows[-1][0] / own:.2f}x" for own in rows[-1][1:]))
    if not rows:
        raise SystemExit("no shader was timed")
    print(f"\nAgainst llvmpipe, by CPU time for a frame, over {len(rows)} shaders:")
    for column, device in enumerate(devices, 1):
        gains = [row[0] / row[column] for row in rows]
        total = sum(row[0] for row in rows) / sum(row[column] for row in rows)
        print(f"  {device}: geometric mean {statistics.geometric_mean(gains):.2f}x, "
              f"total {total:.2f}x, least {min(gains):.2f}x")


def heavy(rig: Rig, shaders: Iterable[Shader]) -> None:
    """The gain on one-pass shaders that are slow on llvmpipe."""
    time_against_baseline(rig, shaders, HEAVY_SECONDS, HEAVY_COUNT)


def textured(rig: Rig, shaders: Iterable[Shader]) -> None:
    """The gain on shaders with textures or buffers."""
    time_against_baseline(rig, shaders, 0, math.inf)
