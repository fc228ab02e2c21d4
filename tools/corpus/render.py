"""Runs shadervid on one shader, and says how that went."""
import json
import math
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from shaders import Shader

RENDERED = "rendered"
CAUSES = {0: RENDERED, 1: "fault found", 2: "usage", 3: "shader error", 4: "input error",
          6: "device failed", 7: "out of time"}
# How long after its own time limit a run is called hung.
GRACE_SECONDS = 15


@dataclass(frozen=True)
class Run:
    cause: str
    log: str
    pixels: bytes

    @property
    def ok(self) -> bool:
        return self.cause == RENDERED

    @property
    def message(self) -> str:
        lines = self.log.splitlines() or [""]
        return next((line for line in lines if "error" in line), lines[-1])

    @property
    def warnings(self) -> str:
        return "\n".join(line for line in self.log.splitlines() if "warning" in line)

    @property
    def why_not_native(self) -> str:
        return next((line for line in self.log.splitlines() if "not native: " in line), "")

    @property
    def is_native(self) -> bool:
        return "device: native" in self.log

    @property
    def answer(self) -> dict[str, Any] | None:
        """What a subcommand printed for --json."""
        return dict(json.loads(self.pixels)) if self.pixels else None

    def figure(self, label: str) -> float:
        """A number from the lines that -v prints."""
        found = re.search(rf"\b{label}: ([\d.]+)", self.log)
        if not found:
            raise SystemExit(f"shadervid -v printed no '{label}:' line in:\n{self.log}")
        return float(found[1])


@dataclass(frozen=True)
class Renderer:
    program: Path
    seconds: float
    options: list[str]

    def run(self, shader: Shader, *options: str) -> Run:
        return self.call(["--format=raw"], shader, *options)

    def call(self, words: list[str], shader: Shader, *options: str) -> Run:
        command = [str(self.program), *words, "-v", "--progress=none",
                   f"--timeout={self.seconds}", *shader.arguments(), *self.options, *options]
        try:
            done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True,
                                  timeout=self.seconds + GRACE_SECONDS, check=False)
        except subprocess.TimeoutExpired:
            return Run("hang", "", b"")
        log = done.stderr.decode("utf-8", "replace")
        return Run(CAUSES.get(done.returncode, "crash"), log, done.stdout)


def psnr(first: bytes, second: bytes) -> float:
    """Of two RGBA pictures of one size, over red, green and blue."""
    if first == second:
        return math.inf
    error = sum(math.dist(first[channel::4], second[channel::4]) ** 2 for channel in range(3))
    return 10 * math.log10(255 ** 2 * len(first) * 3 / 4 / error) if error else math.inf


def write_pair(path: Path, width: int, left: bytes, right: bytes) -> None:
    """Two RGBA pictures side by side, as a PPM file."""
    stride = 4 * width
    both = bytearray().join(picture[at:at + stride]
                            for at in range(0, len(left), stride) for picture in (left, right))
    del both[3::4]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(f"P6 {2 * width} {len(left) // stride} 255\n".encode() + both)
