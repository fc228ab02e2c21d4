"""Holds shadervid profile to the clock: takes out the top line's work, and times the render."""
import functools
import json
import re
import statistics
from typing import Iterable, Iterator

from checks import Rig, in_parallel, share
from findings import Json
from shaders import COMMENT, Shader, exported, is_one_pass

WANTED = 20
LEAST_WORK = 300
LEAST_SAVING = 0.1
# The rest of the shader must do this nearly what it did, or the edit took out more than the line.
MOST_DRIFT = 0.05
CLOSE = 0.1
TIMED_OPERATIONS = 4e9
ROUNDS = 3

STATEMENT = re.compile(r"\s*(return\b|(?:\w+\s+)?[\w.]+\s*[-+*]?=)([^;=]*);\s*")
NAME = re.compile(r"(?<![\w.])([A-Za-z_]\w*)(?:\.[A-Za-z_]\w*)*\s*(\()?")
# Unlike parts, so that the compiler cannot share the work that follows among them.
SHAPES = ("1.", "vec2(1.1, .9)", "vec3(1.1, .9, .8)", "vec4(1.1, .9, .8, .7)",
          "mat2(1.1, .9, .8, .7)")
SUMS = "".join(f"float corpusSum({kind} v) {{ return {total}; }} " for kind, total in (
    ("float", "v"), ("int", "float(v)"), ("vec2", "v.x + v.y"), ("vec3", "v.x + v.y + v.z"),
    ("vec4", "v.x + v.y + v.z + v.w"), ("mat2", "v[0].x + v[0].y"), ("mat3", "v[0].x + v[1].y")))


def is_candidate(shader: Shader) -> bool:
    """One pass with loops, and no early way out of them that an edit would move."""
    if not exported(shader.path) or not is_one_pass(shader):
        return False
    code = COMMENT.sub(" ", "".join(tab["code"] for tab in exported(shader.path)[0]["renderpass"]))
    return bool(re.search(r"\bfor\b", code)) and not re.search(r"\b(break|while)\b", code)


def inputs_of(expression: str, functions: set[str]) -> Iterator[str]:
    """The variables that it reads, and its calls of the shader's own functions."""
    at = 0
    while found := NAME.search(expression, at):
        at = found.end()
        if found[2] and found[1] in functions:
            while at < len(expression) and (expression.count("(", found.start(), at)
                                            > expression.count(")", found.start(), at)):
                at += 1
        elif found[2]:
            continue
        yield expression[found.start():at].strip()


def stand_ins(line: str, functions: set[str]) -> Iterator[str]:
    """Lines that only add up the same inputs, so that those are still worked out. One of them
    should have the right type."""
    statement = STATEMENT.fullmatch(COMMENT.sub("", line))
    if not statement:
        return
    inputs = dict.fromkeys(inputs_of(statement[2], functions))
    total = " + ".join(f"corpusSum({each})" for each in inputs)
    for shape in SHAPES if inputs else ():
        yield f"{statement[1]} {shape} * ({total});"


def edit(rig: Rig, shader: Shader, profile: Json) -> Shader | None:
    top = profile["lines"][0]
    export = exported(shader.path)[0]
    tab = next(tab for tab in export["renderpass"] if tab["type"] == "image")
    if not top["file"].endswith("(Image)"):
        return None
    lines = re.split(r"\r\n|\r|\n", tab["code"])
    edited = Shader(rig.pairs / shader.path.name)
    rig.pairs.mkdir(parents=True, exist_ok=True)
    for line in stand_ins(lines[top["line"] - 1], {each["name"] for each in profile["functions"]}):
        lines[top["line"] - 1] = line
        tab["code"] = "\n".join([SUMS, *lines])
        edited.path.write_text(json.dumps([export]))
        if rig.run(edited, "--size=2", "--device=reference").ok:
            return edited
    return None


def work_by_line(profile: Json, shift: int) -> dict[int, float]:
    return {each["line"] - shift: each["share"] * profile["work_a_pixel"]
            for each in profile["lines"]}


def claimed_saving(before: Json, after: Json) -> float | None:
    """The top line's share, less the stand-in's. None if other lines' work changed too."""
    old, new = work_by_line(before, 0), work_by_line(after, 1)
    top = before["lines"][0]["line"]
    sums = sum(each["share"] for each in after["functions"] if each["name"] == "corpusSum")
    stand_in = new.pop(top, 0) + sums * after["work_a_pixel"]
    saving = old.pop(top) - stand_in
    drift = sum(abs(work - new.get(line, 0)) for line, work in old.items())
    total = float(before["work_a_pixel"])
    return float(saving / total) if drift <= MOST_DRIFT * total else None


def timed_saving(rig: Rig, shader: Shader, edited: Shader, work: float) -> float:
    """By the least CPU time of several rounds, taken in turn. It is one large frame, since a
    render may skip a second that is the same."""
    scale = round((TIMED_OPERATIONS / (work * 16 * 9)) ** 0.5)
    options = (f"--size={16 * scale}x{9 * scale}", "--threads=1", "--device=native",
               "--format=null")
    rounds = [[rig.run(each, *options).figure("cpu") for each in (shader, edited)]
              for _ in range(ROUNDS)]
    before, after = (min(times) for times in zip(*rounds))
    return float(1 - after / before)


def trial(rig: Rig, shader: Shader) -> tuple[float, str] | None:
    """How far the saving is above the claim, and a line about it. None if there is no fair test."""
    before = rig.ask("profile", shader).answer
    if (not before or before["work_a_pixel"] < LEAST_WORK
            or before["lines"][0]["share"] < LEAST_SAVING):
        return None
    edited = edit(rig, shader, before)
    after = rig.ask("profile", edited).answer if edited else None
    claimed = claimed_saving(before, after) if after else None
    if not edited or not claimed or claimed < LEAST_SAVING:
        return None
    saved = timed_saving(rig, shader, edited, before["work_a_pixel"])
    top = before["lines"][0]
    return saved - claimed, (f"{shader}:{top['line']}: share {top['share']:.0%}, less the stand-in "
                             f"{claimed:.0%}, saved {saved:.0%}: {top['source']}")


def top_line(rig: Rig, shaders: Iterable[Shader]) -> None:
    errors: list[float] = []
    tried = 0
    for tried, result in enumerate(in_parallel(functools.partial(trial, rig), shaders), 1):
        if result:
            errors.append(result[0])
            print(result[1])
        if len(errors) == WANTED:
            break
    print()
    share("shaders whose top line came out cleanly", len(errors), tried)
    if errors:
        sizes = [abs(error) for error in errors]
        share(f"saved within {100 * CLOSE:.0f} points of the claim",
              sum(size <= CLOSE for size in sizes), len(sizes))
        print(f"points off: median {100 * statistics.median(sizes):.1f}, "
              f"most {100 * max(sizes):.1f}, mean with sign {100 * statistics.mean(errors):+.1f}")
