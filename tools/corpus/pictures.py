"""Holds shadervid's pictures against the browser's, and says what explains a difference."""
from collections import Counter, defaultdict
from dataclasses import replace
from typing import Callable, Iterable

from browser import FPS, Browser, View
from checks import Rig, share
from render import psnr
from shaders import Kind, Shader, web_program
from staging import Stage
from true_maths import with_true_maths

MATCH_DB = 30
# Two pictures that rounding alone sets apart are this close to equally far from a third.
ROUNDING_DB = 3
UNDRAWN = "not drawn by the browser"
MATCH = f"within {MATCH_DB} dB of it"
MATHS = "once its functions are accurate"
ROUNDING = "as near as it is to itself, rounded another way"
UNDEFINED = "debug finds an undefined result that changes it"
OTHER = "unexplained"


def explain(ours: bytes, truer: Callable[[View], bytes], view: View, has_pictures: bool) -> str:
    """Takes the browser's errors away, and then asks whether rounding decides the picture."""
    if not (theirs := truer(view)):
        return OTHER
    if (decibels := psnr(ours, theirs)) >= MATCH_DB:
        return MATHS
    others = [replace(view, nudged=True)] + [replace(view, float_pictures=True)] * has_pictures
    near = min(decibels + ROUNDING_DB, MATCH_DB)
    if any(other and psnr(theirs, other) < near for other in map(truer, others)):
        return ROUNDING
    return OTHER


def judge(rig: Rig, browser: Browser, stage: Stage, shader: Shader) -> tuple[Kind, str]:
    """Compares the last frame, or the first if there are no buffers. A failure is a mismatch."""
    copy, wiring = stage.place(shader)
    program = web_program(copy)
    assert program
    view = replace(rig.view, frame=rig.frames - 1 if program.kind == Kind.MULTIPASS else 0)
    want = browser.ask(program, view, wiring)
    if not want.picture:
        print(f"{shader}: {UNDRAWN}: {want.error.splitlines()[0]}")
        return program.kind, UNDRAWN
    run = rig.run(copy, f"--fps={FPS}", f"--frames={view.frame}")
    if not run.ok:
        print(f"{shader}: {run.cause}: {run.message}")
        return program.kind, OTHER
    if (decibels := psnr(run.pixels, want.picture)) >= MATCH_DB:
        return program.kind, MATCH
    truer = with_true_maths(program)
    verdict = explain(run.pixels, lambda asked: browser.ask(truer, asked, wiring).picture, view,
                      any(item.files for each in wiring for item in each.inputs))
    if verdict == OTHER:
        scan = rig.ask("debug", copy, f"--fps={FPS}", f"--frames={view.frame}").answer
        if scan and any(each["effect"] != "none" for each in scan["findings"]):
            verdict = UNDEFINED
    rig.show(shader, f"{decibels:.1f} dB; {verdict}", run.pixels, want.picture)
    return program.kind, verdict


def pictures(rig: Rig, shaders: Iterable[Shader]) -> None:
    if not rig.browser:
        raise SystemExit("comparing pictures needs Chromium")
    stage = Stage(rig.pairs.with_name("staged"), rig.media)
    rows: defaultdict[Kind, Counter[str]] = defaultdict(Counter)
    for shader in shaders:
        kind, verdict = judge(rig, rig.browser, stage, shader)
        rows[kind][verdict] += 1
    for kind, count in rows.items():
        drawn = count.total() - count[UNDRAWN]
        print()
        share(f"{kind.value}, drawn by the browser", drawn, count.total())
        for verdict in MATCH, MATHS, ROUNDING, UNDEFINED, OTHER:
            share(f"  {verdict}", count[verdict], drawn)
