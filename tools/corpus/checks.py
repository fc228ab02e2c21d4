"""The measurements. Each prints a line for every shader worth a look, and then its figures."""
import math
import os
import statistics
from collections import Counter, deque
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterable, Iterator, TypeVar

from browser import Browser, View
from render import RENDERED, Renderer, Run, psnr, write_pair
from shaders import Shader, web_program

SAMPLING_MATCH_DB = 50
CLOCK_STEP = 0.001
AT_ONCE = len(os.sched_getaffinity(0))

Result = TypeVar("Result")


@dataclass(frozen=True)
class Rig:
    renderer: Renderer
    browser: Browser | None
    view: View
    frames: int
    pairs: Path
    baseline: Path
    media: Path | None

    def options(self) -> list[str]:
        return [f"--size={self.view.width}x{self.view.height}", f"--start={self.view.time}",
                f"--frames=0-{self.frames - 1}"]

    def run(self, shader: Shader, *options: str) -> Run:
        return self.renderer.run(shader, *self.options(), *options)

    def ask(self, command: str, shader: Shader, *options: str) -> Run:
        return self.renderer.call([command, "--json"], shader, *self.options(), *options)

    def show(self, shader: Shader, note: str, left: bytes, right: bytes) -> None:
        print(f"{shader}: {note}")
        write_pair(self.pairs / f"{shader.name}.ppm", self.view.width, left, right)


@dataclass(frozen=True)
class Trial:
    """One shader with a feature, and without it."""
    time_ratio: float
    seconds: tuple[float, float]
    decibels: float
    samples: float


def share(label: str, part: int, whole: int) -> None:
    print(f"{label:<52}{part:>6} of {whole:<6}{100 * part / max(whole, 1):6.1f}%")


def in_parallel(work: Callable[[Shader], Result], shaders: Iterable[Shader]) -> Iterator[Result]:
    """In order. Unlike a pool's map it takes a shader only when it can start it, for --minutes."""
    with ThreadPoolExecutor(AT_ONCE) as pool:
        started: deque[Future[Result]] = deque()
        for shader in shaders:
            started.append(pool.submit(work, shader))
            if len(started) == AT_ONCE:
                yield started.popleft().result()
        for each in started:
            yield each.result()


def outcomes(rig: Rig, shaders: Iterable[Shader]) -> None:
    """Which shaders render, and on what. The browser is asked only about those that do not."""
    causes: Counter[str] = Counter()
    refused = native = 0
    for shader, run in in_parallel(lambda each: (each, rig.run(each)), shaders):
        program = None if run.ok else web_program(shader)
        # A shader that is wrong earns an error, but never a crash.
        if (rig.browser and program and rig.browser.ask(program).error
                and run.cause not in ("crash", "hang")):
            refused += 1
            continue
        causes[run.cause] += 1
        native += run.ok and run.is_native
        if not run.ok:
            print(f"{shader}: {run.cause}: {run.message}")
        elif run.why_not_native:
            print(f"{shader}: {run.why_not_native}")
    print()
    for cause, count in causes.most_common():
        share(cause, count, causes.total())
    share("rendered by the engine", native, causes[RENDERED])
    share("left out, since the browser refuses them too", refused, refused + causes.total())


def trials(rig: Rig, shaders: Iterable[Shader], both: list[str], without: str,
           show_below_db: float) -> Iterator[Trial]:
    for shader in shaders:
        on, off = rig.run(shader, *both), rig.run(shader, *both, without)
        if not (on.ok and off.ok):
            print(f"{shader}: left out: {on.cause}; with {without}, {off.cause}")
            continue
        seconds = max(on.figure("cpu"), CLOCK_STEP), max(off.figure("cpu"), CLOCK_STEP)
        trial = Trial(seconds[0] / seconds[1], seconds, psnr(on.pixels, off.pixels),
                      on.figure("samples") if both else 1)
        if trial.decibels < show_below_db:
            rig.show(shader, f"{trial.decibels:.1f} dB against {without}", on.pixels, off.pixels)
        if trial.time_ratio > 1.5:
            print(f"{shader}: {seconds[0]:.3f} s, and {seconds[1]:.3f} s with {without}")
        yield trial


def print_times(label: str, results: list[Trial]) -> None:
    ratios = [trial.time_ratio for trial in results]
    total = sum(trial.seconds[0] for trial in results) / sum(trial.seconds[1] for trial in results)
    print(f"  {label}: total {total:.3f}, median {statistics.median(ratios):.3f}, "
          f"geometric mean {statistics.geometric_mean(ratios):.3f}")


def compare(rig: Rig, shaders: Iterable[Shader], both: list[str], without: str,
            show_below_db: float) -> list[Trial]:
    results = list(trials(rig, shaders, both, without, show_below_db))
    if not results:
        raise SystemExit("no shader rendered both ways")
    alike = [trial for trial in results if trial.decibels >= SAMPLING_MATCH_DB]
    print(f"\nCPU time after compiling, as a ratio to that with {without}:")
    print_times("all", results)
    # A wrong picture may be much less work than the right one.
    if alike:
        print_times(f"those within {SAMPLING_MATCH_DB} dB", alike)
    share("the same picture", sum(trial.decibels == math.inf for trial in results), len(results))
    share(f"within {SAMPLING_MATCH_DB} dB", len(alike), len(results))
    share("taking at most 15% longer", sum(trial.time_ratio <= 1.15 for trial in results),
          len(results))
    return results


def rewrites(rig: Rig, shaders: Iterable[Shader]) -> None:
    """What the browser rewrites cost. They are meant to change pictures."""
    compare(rig, shaders, [], "--no-rewrites", 0)


def optimise(rig: Rig, shaders: Iterable[Shader]) -> None:
    """What the speed rewrites gain, and which pictures they change."""
    compare(rig, shaders, [], "--no-optimise", SAMPLING_MATCH_DB)


def sampling(rig: Rig, shaders: Iterable[Shader]) -> None:
    """Adaptive sampling against the full 3x3 grid."""
    results = compare(rig, shaders, ["--samples=3"], "--sampling=full", SAMPLING_MATCH_DB)
    print(f"median samples a pixel: {statistics.median(trial.samples for trial in results):.2f}; "
          f"worst picture: {min(trial.decibels for trial in results):.1f} dB")
