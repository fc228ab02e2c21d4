"""shadervid debug over many shaders: how it ends, and whether a trace bears each finding out."""
import functools
from collections import Counter
from typing import Any, Iterable, Iterator

from checks import Rig, in_parallel, share
from render import Run
from shaders import Shader

Json = dict[str, Any]


def faults_in(step: Json) -> Iterator[Json]:
    if step.get("kind") == "fault":
        yield step
    for inner in step.get("steps", []):
        yield from faults_in(inner)


def is_traced(rig: Rig, shader: Shader, finding: Json) -> bool:
    """Whether the pixel that the finding offers has a fault on the finding's line."""
    options = ["--pixel", ",".join(map(str, finding["pixel"])), f"--frames={finding['frame']}"]
    options += [] if finding["final"] else ["--pass", finding["pass"]]
    story = rig.ask("debug", shader, *options).answer
    return any((fault["file"], fault["line"]) == (finding["file"], finding["line"])
               for fault in faults_in(story or {}))


def examine(rig: Rig, shader: Shader) -> tuple[Shader, Run, bool | None]:
    """The scan, and whether a trace shows its first finding; None if there is none to trace."""
    run = rig.ask("debug", shader)
    found = run.answer["findings"] if run.answer else []
    traceable = found and found[0]["kind"] != "endless"
    return shader, run, is_traced(rig, shader, found[0]) if traceable else None


def findings(rig: Rig, shaders: Iterable[Shader]) -> None:
    causes: Counter[str] = Counter()
    kinds: Counter[str] = Counter()
    effects: Counter[str] = Counter()
    traced: Counter[bool] = Counter()
    for shader, run, agrees in in_parallel(functools.partial(examine, rig), shaders):
        found = run.answer["findings"] if run.answer else []
        causes["scanned" if run.answer else run.cause] += 1
        if not run.answer:
            print(f"{shader}: {run.cause}: {run.message}")
        for each in found:
            print("{file}:{line}:{column}: {effect}: {message}\n{excerpt}".format(**each))
        kinds.update(each["kind"] for each in found)
        effects[found[0]["effect"] if found else "no finding"] += bool(run.answer)
        if agrees is not None:
            traced[agrees] += 1
            if not agrees:
                print(f"{shader}: the trace does not show the first finding")
    for title, counts in (("", causes), ("effect of the first: ", effects), ("kind: ", kinds)):
        print()
        for name, count in counts.most_common():
            share(title + name, count, counts.total())
    share("first findings that their pixel's trace shows", traced[True], traced.total())
