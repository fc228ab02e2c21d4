"""Times shadervid beside the baseline and its peers. docs/performance.md has the figures."""
import argparse
import os
import re
import shutil
import statistics
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import contenders
from contenders import NOTHING, PICTURES, UNCOMPRESSED, VIDEO, Job
from listings import FILM, zeroed_copy
from measure import Failure, Measurement, Pipeline, measure, worst_psnr

ROOT = Path(__file__).resolve().parents[2]
RAYMARCH, GRADIENT, STARS = (ROOT / "bench" / f"{name}.frag"
                             for name in ("raymarch", "gradient", "stars"))
RICK = ROOT / "samples" / "rick.frag"
QUALITY_FRAMES = 4
STARTUP_REPEATS = 11


@dataclass(frozen=True)
class Race:
    shader: Path | None  # None for the film
    grid: int
    frames: int
    output: str = VIDEO


RACES = {
    "film": Race(None, 3, 30),
    "rick": Race(RICK, 3, 30),
    "raymarch-3x3": Race(RAYMARCH, 3, 8),
    "raymarch": Race(RAYMARCH, 1, 30),
    "gradient": Race(GRADIENT, 1, 120),
    "stars": Race(STARS, 3, 30),
    "film-png": Race(None, 3, 16, PICTURES),
}


def with_includes(path: Path, seen: set[str]) -> str:
    """The source with our library pasted in, for programs that have no #include."""
    def paste(directive: re.Match[str]) -> str:
        name = directive[1]
        if name in seen:
            return ""
        seen.add(name)
        return with_includes(ROOT / "prelude" / "lib" / name, seen)

    source = re.sub(r"^#pragma .*", "", path.read_text(), flags=re.M)
    return re.sub(r'^#include [<"](.*)[>"]', paste, source, flags=re.M)


def median_run(runs: list[Measurement]) -> Measurement:
    """The median time and the greatest memory, with the log of the middle run."""
    middle = sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]
    return Measurement(statistics.median(run.seconds for run in runs),
                       max(run.megabytes for run in runs), middle.log)


@dataclass
class Bench:
    build: Path
    scratch: Path
    listings: Path | None
    width: int
    height: int
    frames: int | None
    repeats: int
    devices: list[str]

    def job(self, race: Race) -> Job:
        if self.listings and not race.shader:
            shader = self.listings / FILM
            portable = zeroed_copy(shader, self.scratch)
        else:
            shader, portable = race.shader or RICK, self.scratch / "pasted.frag"
            portable.write_text(with_includes(shader, set()))
        return Job(shader, portable, self.width, self.height, self.frames or race.frames,
                   race.grid, race.output)

    def run(self, name: str, pipeline: Pipeline) -> Measurement:
        """Leaves the output, and nothing else, in the scratch folder `name`."""
        folder = self.scratch / name
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        return measure(pipeline, folder)

    def ours(self, job: Job, repeats: int, *options: str) -> Measurement:
        pipeline = contenders.shadervid(self.build, job, *options)
        return median_run([self.run("shadervid", pipeline) for _ in range(repeats)])

    def pipelines(self, job: Job) -> dict[str, Pipeline]:
        return {**{device: contenders.shadervid(self.build, job, f"--device={device}")
                   for device in self.devices},
                "baseline": contenders.baseline(self.build, job),
                **contenders.peers(job, self.scratch)}

    def quality(self, job: Job) -> str:
        """Measured on PNG files, so that the codec's losses stay out of it."""
        job = replace(job, frames=min(job.frames, QUALITY_FRAMES), output=PICTURES)
        self.ours(job, 1)
        if job.grid > 1:
            label, pipeline = "--sampling full", contenders.shadervid(self.build, job,
                                                                      "--sampling=full")
        else:
            label, pipeline = "the baseline", contenders.baseline(self.build, job)
        self.run("reference", pipeline)
        decibels = worst_psnr(self.scratch / "shadervid" / PICTURES,
                              self.scratch / "reference" / PICTURES)
        return f"{decibels:.1f} dB against {label}, for the worst of {job.frames} frames"

    def race(self, race: Race) -> None:
        job = self.job(race)
        print(f"  {job.shader.name}, {job.grid}x{job.grid}, {job.frames} frames to {job.output}")
        # One frame each, so that all start with the driver's shader cache warm.
        for name, pipeline in self.pipelines(replace(job, frames=1)).items():
            self.run(name, pipeline)
        # Taking turns spreads any other load on the machine over all of them.
        rounds = [{name: self.run(name, pipeline) for name, pipeline in self.pipelines(job).items()}
                  for _ in range(self.repeats)]
        results = {name: median_run([each[name] for each in rounds]) for name in rounds[0]}
        for name, result in results.items():
            written = sum(path.stat().st_size for path in (self.scratch / name).iterdir())
            ratios = ", ".join(f"{other.seconds / result.seconds:.2f}x {rival}"
                               for rival, other in results.items() if rival not in self.devices)
            print(f"  {name:<14}{result.seconds:8.2f} s{result.megabytes:7.0f} MB peak"
                  f"{written / 1e3:10.0f} kB written  {ratios * (name in self.devices)}".rstrip())
        ours = results[self.devices[0]]
        print(f"  {ours.line('time')}\n  {ours.line('samples')}\n  {self.quality(job)}")

    def memory(self) -> None:
        job = self.job(Race(GRADIENT, 1, 120))
        short, long = (self.ours(replace(job, frames=frames), 1, "--threads=2").megabytes
                       for frames in (job.frames, 10 * job.frames))
        print(f"  {job.shader.name}, --threads 2: {short:.0f} MB for {job.frames} frames, "
              f"{long:.0f} MB for {10 * job.frames} ({long / short - 1:+.1%})")
        job = self.job(Race(RICK, 3, 120))
        whole, ours = (self.ours(each, 1, "--threads=2").megabytes
                       for each in (job, replace(job, output=UNCOMPRESSED)))
        print(f"  {job.shader.name}, 3x3, --threads 2, {job.frames} frames: {whole:.0f} MB, and "
              f"{ours:.0f} MB with no encoder")

    def threads(self) -> None:
        """Shading alone, so that the encoder takes no share of the CPUs."""
        job = self.job(Race(RAYMARCH, 1, 30, NOTHING))
        self.ours(replace(job, frames=1), 1)
        counts = [2 ** n for n in range(len(os.sched_getaffinity(0)).bit_length())]
        seconds = [self.ours(job, self.repeats, f"--threads={count}").shading_seconds
                   for count in counts]
        for count, taken in zip(counts, seconds):
            print(f"  {job.shader.name}, --threads {count}: shading takes {taken:.2f} s, "
                  f"{seconds[0] / taken:.2f}x")

    def startup(self) -> None:
        for race in (Race(GRADIENT, 1, 1, PICTURES), Race(None, 3, 1, PICTURES)):
            job = replace(self.job(race), width=64, height=64, frames=1)
            self.ours(job, 1)
            print(f"  {job.shader.name}, a 64x64 still, warm cache: "
                  f"{self.ours(job, STARTUP_REPEATS).seconds:.3f} s")

    def scaling(self) -> None:
        large = self.job(Race(RAYMARCH, 1, 24))
        width, height = (2 * round(side / 10 ** .5 / 2) for side in (large.width, large.height))
        small = replace(large, width=width, height=height)
        self.ours(replace(small, frames=1), 1)
        base = self.ours(small, self.repeats).seconds
        print(f"  {small.shader.name}, {small.size}, {small.frames} frames: {base:.2f} s")
        for label, job in (("frames", replace(small, frames=10 * small.frames)), ("pixels", large)):
            seconds = self.ours(job, self.repeats).seconds
            print(f"  ten times the {label}: {seconds:.2f} s, {seconds / base:.1f}x")

    def source(self) -> None:
        """The front end alone, since the driver's compiler is not ours to bound."""
        for functions in (500, 5000, 15000):
            shader = self.scratch / "long.frag"
            shader.write_text("".join(
                f"float f{n}(vec2 p) {{ float x; return x + pow(p.x, {n}.) * sin(p.y + time); }}\n"
                for n in range(functions)) + "void main() { gl_FragColor = vec4(f0(uv)); }")
            command = [str(self.build / "shadervid"), "info", str(shader)]
            result = median_run([self.run("source", [command]) for _ in range(self.repeats)])
            print(f"  {shader.stat().st_size / 1e3:.0f} kB of GLSL: {result.seconds:.2f} s, "
                  f"{result.megabytes:.0f} MB")


OTHER_ROWS = {"memory": Bench.memory, "startup": Bench.startup, "scaling": Bench.scaling,
              "threads": Bench.threads, "source": Bench.source}


def main() -> None:
    rows = [*RACES, *OTHER_ROWS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", default=rows, help=f"any of: {', '.join(rows)}")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--listings", type=Path, help=f"the folder of {FILM}, to use as the film")
    parser.add_argument("--size", default="1920x1080")
    parser.add_argument("--frames", type=int, help="in place of each row's own number")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(rows):
        parser.error(f"no row is called {unknown.pop()}; the rows are {', '.join(rows)}")
    width, height = map(int, arguments.size.split("x"))
    print(f"{arguments.size}, {len(os.sched_getaffinity(0))} CPUs, x264 medium at CRF 23, "
          f"medians of {arguments.repeats}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.build.resolve(), Path(scratch),
                      arguments.listings and arguments.listings.resolve(), width, height,
                      arguments.frames, arguments.repeats, contenders.devices(arguments.build))
        try:
            for row in arguments.rows:
                print(f"\n{row}")
                if row in RACES:
                    bench.race(RACES[row])
                else:
                    OTHER_ROWS[row](bench)
        except Failure as failure:
            raise SystemExit(str(failure)) from None


if __name__ == "__main__":
    main()
