"""Has glslang judge the type that the front end gives to each expression."""
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from typing import Iterable

from checks import Rig, share
from shaders import Shader

AGREES = "glslang agrees with every type"
NOT_TYPED = 1


def first_error(log: str) -> str:
    return next((line for line in log.splitlines() if "error" in line.lower()), log)


def verdict(rig: Rig, shader: Shader) -> tuple[str, str]:
    """Without rewrites, so that every built-in call is still the shader's own."""
    program = rig.renderer.program.with_name("assert_types")
    options = [f"shader={shader.path}", "rewrites=no", "optimise=no"]
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run([program, folder, *options, *([f"id={shader.id}"] * bool(shader.id))],
                              capture_output=True, text=True, errors="replace", check=False)
        if done.returncode < 0:
            return "crash", done.stderr
        if done.returncode:
            if not rig.run(shader).ok:
                return "does not render", first_error(done.stderr)
            return "not fully typed" if done.returncode == NOT_TYPED else "refused", done.stderr
        for file in sorted(Path(folder).iterdir()):
            judged = subprocess.run(["glslangValidator", file], capture_output=True, text=True,
                                    errors="replace", check=False)
            if judged.returncode:
                return "glslang differs", first_error(judged.stdout)
    return AGREES, ""


def types(rig: Rig, shaders: Iterable[Shader]) -> None:
    causes: Counter[str] = Counter()
    for shader in shaders:
        cause, message = verdict(rig, shader)
        causes[cause] += 1
        if cause != AGREES:
            print(f"{shader}: {cause}: {first_error(message)}")
    print()
    for cause, count in causes.most_common():
        share(cause, count, causes.total())
