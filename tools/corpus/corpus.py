"""Runs shadervid over other people's shaders. docs/compatibility.md gives the method."""
import argparse
import itertools
import math
import shlex
import shutil
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Callable, Iterable

import checks
import engine
import findings
import pictures
import thresholds
import top_line
import typecheck
from browser import Browser, View
from render import Renderer
from shaders import Kind, Shader, find, has_inputs, is_comparable, is_one_pass, sample

ROWS = [Kind.ONE_PASS.value, Kind.TEXTURED.value, Kind.MULTIPASS.value]


@dataclass(frozen=True)
class Check:
    measure: Callable[[checks.Rig, Iterable[Shader]], None]
    wanted: Callable[[Shader], bool] | None  # None takes a sample of each --kind
    count: int
    size: str
    frames: int


CHECKS = {
    "outcomes": Check(checks.outcomes, lambda shader: True, 1000, "32x18", 2),
    "pictures": Check(pictures.pictures, None, 300, "128x72", 5),
    "rewrites": Check(checks.rewrites, is_comparable, 200, "640x360", 1),
    "optimise": Check(checks.optimise, is_one_pass, 200, "640x360", 1),
    "sampling": Check(checks.sampling, is_one_pass, 200, "640x360", 1),
    "types": Check(typecheck.types, lambda shader: True, 1000, "32x18", 1),
    "engine": Check(engine.likeness, lambda shader: True, 1000, "128x72", 2),
    "thresholds": Check(thresholds.measure, lambda shader: True, 200, "320x180", 2),
    "heavy": Check(engine.heavy, is_one_pass, 1000, "640x360", 1),
    "textured": Check(engine.textured, has_inputs, 50, "640x360", 1),
    "findings": Check(findings.findings, lambda shader: True, 200, "64x36", 2),
    "top-line": Check(top_line.top_line, top_line.is_candidate, 400, "64x36", 1),
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("places", nargs="+", type=Path, help="folders of shaders, or files")
    parser.add_argument("--check", choices=CHECKS, default="outcomes")
    parser.add_argument("--count", type=int, help="how many shaders to pick")
    parser.add_argument("--kind", choices=ROWS, action="append",
                        help="for the check 'pictures': only this kind of shader")
    parser.add_argument("--media", type=Path,
                        help="for the check 'pictures': a folder of the site's pictures")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", help="WxH")
    parser.add_argument("--frames", type=int)
    parser.add_argument("--start", type=float, default=2.0, help="the time of the first frame")
    parser.add_argument("--limit", type=float, default=60, help="seconds for each shader")
    parser.add_argument("--browser-limit", type=float, default=60,
                        help="seconds for each of the browser's answers")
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
    if (arguments.kind or arguments.media) and arguments.check != "pictures":
        parser.error("--kind and --media are for the check 'pictures'")
    for place in [*arguments.places, arguments.media]:
        if place and not place.exists():
            parser.error(f"{place} does not exist")
    if arguments.browser != "none" and not shutil.which(arguments.browser):
        parser.error(f"{arguments.browser} is not installed; --browser=none does without")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    check = CHECKS[arguments.check]
    found = find(arguments.places)
    tests = [check.wanted] if check.wanted else [partial(is_comparable, kind=Kind(row))
                                                 for row in arguments.kind or ROWS]
    count = arguments.count or check.count
    samples = [sample(found, count, arguments.seed, test) for test in tests]
    # In turns, so that --minutes leaves some of each.
    shaders = [shader for turn in itertools.zip_longest(*samples) for shader in turn if shader]
    if not shaders:
        raise SystemExit(f"found no shader for the check '{arguments.check}'")
    width, height = map(int, (arguments.size or check.size).split("x"))
    browser = None
    if arguments.browser != "none":
        browser = Browser(arguments.browser, arguments.scratch / "browser", arguments.browser_limit)
    rig = checks.Rig(Renderer(arguments.shadervid.resolve(), arguments.limit, arguments.options),
                     browser, View(width, height, arguments.start),
                     arguments.frames or check.frames, arguments.scratch / arguments.check,
                     (arguments.baseline or arguments.shadervid).resolve(), arguments.media)
    deadline = time.monotonic() + 60 * arguments.minutes
    try:
        check.measure(rig, itertools.takewhile(lambda _: time.monotonic() < deadline, shaders))
    finally:
        if browser:
            browser.close()


if __name__ == "__main__":
    main()
