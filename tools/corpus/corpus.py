"""Runs shadervid over other people's shaders. docs/compatibility.md gives the method."""
import argparse
import itertools
import math
import shlex
import shutil
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterable

import checks
import engine
import thresholds
import typecheck
from browser import Browser, View
from render import Renderer
from shaders import Shader, find, has_inputs, is_comparable, is_one_pass, sample


@dataclass(frozen=True)
class Check:
    measure: Callable[[checks.Rig, Iterable[Shader]], None]
    wanted: Callable[[Shader], bool]
    count: int
    size: str
    frames: int


CHECKS = {
    "outcomes": Check(checks.outcomes, lambda shader: True, 1000, "32x18", 2),
    "pictures": Check(checks.pictures, is_comparable, 200, "128x72", 1),
    "rewrites": Check(checks.rewrites, is_comparable, 200, "640x360", 1),
    "optimise": Check(checks.optimise, is_one_pass, 200, "640x360", 1),
    "sampling": Check(checks.sampling, is_one_pass, 200, "640x360", 1),
    "types": Check(typecheck.types, lambda shader: True, 1000, "32x18", 1),
    "engine": Check(engine.likeness, lambda shader: True, 1000, "128x72", 2),
    "thresholds": Check(thresholds.measure, lambda shader: True, 200, "320x180", 2),
    "heavy": Check(engine.heavy, is_one_pass, 1000, "640x360", 1),
    "textured": Check(engine.textured, has_inputs, 50, "640x360", 1),
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("places", nargs="+", type=Path, help="folders of shaders, or files")
    parser.add_argument("--check", choices=CHECKS, default="outcomes")
    parser.add_argument("--count", type=int, help="how many shaders to pick")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", help="WxH")
    parser.add_argument("--frames", type=int)
    parser.add_argument("--start", type=float, default=2.0, help="the time of the first frame")
    parser.add_argument("--limit", type=float, default=60, help="seconds for each shader")
    parser.add_argument("--minutes", type=float, default=math.inf,
                        help="start no shader after this long, and report on those done")
    parser.add_argument("--options", type=shlex.split, default=[], help="more, for shadervid")
    parser.add_argument("--shadervid", type=Path, default=Path("build/shadervid"))
    parser.add_argument("--baseline", type=Path,
                        help="another build, whose time on llvmpipe the engine's is held against")
    parser.add_argument("--browser", default="chromium", help="its command, or 'none'")
    parser.add_argument("--scratch", type=Path, default=Path("build/corpus"),
                        help="for the browser's answers, and the pictures that differ")
    arguments = parser.parse_args()
    for place in arguments.places:
        if not place.exists():
            parser.error(f"{place} does not exist")
    if arguments.browser != "none" and not shutil.which(arguments.browser):
        parser.error(f"{arguments.browser} is not installed; --browser=none does without")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    check = CHECKS[arguments.check]
    shaders = sample(find(arguments.places), arguments.count or check.count, arguments.seed,
                     check.wanted)
    if not shaders:
        raise SystemExit(f"found no shader for the check '{arguments.check}'")
    width, height = map(int, (arguments.size or check.size).split("x"))
    browser = None
    if arguments.browser != "none":
        browser = Browser(arguments.browser, arguments.scratch / "browser", arguments.limit)
    rig = checks.Rig(Renderer(arguments.shadervid.resolve(), arguments.limit, arguments.options),
                     browser, View(width, height, arguments.start),
                     arguments.frames or check.frames, arguments.scratch / arguments.check,
                     (arguments.baseline or arguments.shadervid).resolve())
    deadline = time.monotonic() + 60 * arguments.minutes
    try:
        check.measure(rig, itertools.takewhile(lambda _: time.monotonic() < deadline, shaders))
    finally:
        if browser:
            browser.close()


if __name__ == "__main__":
    main()
