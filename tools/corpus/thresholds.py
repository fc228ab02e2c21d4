"""What the limits of `shadervid test` forgive, and what they catch."""
import json
import math
import random
import subprocess
from dataclasses import dataclass
from typing import Iterable

from checks import Rig
from shaders import Shader

FRAME_LIMITS = (30, 35, 40, 45, 50)
PATCH_LIMITS = (0, 20, 23, 25, 30, 35, 40)
HALF_RANGE = 128


@dataclass(frozen=True)
class Score:
    frame: float
    patch: float

    def passes(self, least_frame: float, least_patch: float) -> bool:
        return self.frame >= least_frame and self.patch >= least_patch


def score(rig: Rig, got: bytes, want: bytes) -> Score:
    """By `shadervid compare`, so that it is the product's own arithmetic that is measured."""
    rig.pairs.mkdir(parents=True, exist_ok=True)
    files = [rig.pairs / "got.ppm", rig.pairs / "want.ppm"]
    for file, picture in zip(files, (got, want)):
        rgb = bytearray(picture)
        del rgb[3::4]
        file.write_bytes(f"P6 {rig.view.width} {rig.view.height} 255\n".encode() + rgb)
    done = subprocess.run([rig.renderer.program, "compare", "--json", *files],
                          capture_output=True, check=False)
    answer = json.loads(done.stdout)
    return Score(*(math.inf if answer[key] is None else answer[key]
                   for key in ("psnr", "patch_psnr")))


def with_speck(rig: Rig, picture: bytes, dice: random.Random) -> bytes:
    """Moves one channel of 2x2 pixels by half its range, whichever way there is room."""
    x, y = dice.randrange(rig.view.width - 1), dice.randrange(rig.view.height - 1)
    corner = 4 * (y * rig.view.width + x) + dice.randrange(3)
    changed = bytearray(picture)
    for offset in (0, 4, 4 * rig.view.width, 4 * rig.view.width + 4):
        changed[corner + offset] ^= HALF_RANGE
    return bytes(changed)


def print_table(title: str, scores: list[Score], passing: bool) -> None:
    print(f"\n{title}, of {len(scores)}; --min-psnr down, --min-patch-psnr across")
    print("    " + "".join(f"{limit:6}" for limit in PATCH_LIMITS))
    for frame in FRAME_LIMITS:
        counts = (sum(each.passes(frame, patch) == passing for each in scores)
                  for patch in PATCH_LIMITS)
        print(f"{frame:4}" + "".join(f"{count:6}" for count in counts))


def measure(rig: Rig, shaders: Iterable[Shader]) -> None:
    """The engine's last frame against llvmpipe's, as it is and with a speck planted in it."""
    size = 4 * rig.view.width * rig.view.height
    noise, specks = [], []
    for shader in shaders:
        theirs = rig.run(shader, "--device=cpu")
        ours = rig.run(shader, "--device=native") if theirs.ok else theirs
        if not ours.ok:
            print(f"{shader}: left out: {ours.cause}")
            continue
        got, want = ours.pixels[-size:], theirs.pixels[-size:]
        noise.append(Score(math.inf, math.inf) if got == want else score(rig, got, want))
        specks.append(score(rig, with_speck(rig, got, random.Random(shader.path.name)), want))
        if not noise[-1].passes(max(FRAME_LIMITS), max(PATCH_LIMITS)):
            rig.show(shader, f"{noise[-1].frame} dB, worst patch {noise[-1].patch} dB", got, want)
    if not noise:
        raise SystemExit("no shader was drawn")
    print(f"\nidentical: {sum(each.frame == math.inf for each in noise)}")
    print(f"the best score of a speck's patch: {max(each.patch for each in specks)} dB")
    print_table("Forgiven between the two", noise, True)
    print_table("Specks caught", specks, False)
