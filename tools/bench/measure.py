"""Times a pipeline of commands, and compares pictures with FFmpeg."""
import os
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import IO

Pipeline = list[list[str]]


class Failure(Exception):
    """A measured command did not succeed."""


@dataclass(frozen=True)
class Measurement:
    seconds: float
    megabytes: float  # the sum of each command's peak resident memory
    log: str

    def line(self, label: str) -> str:
        found = re.search(rf"\b{label}: .*", self.log)
        return found[0] if found else ""

    @property
    def shading_seconds(self) -> float:
        return float(re.findall(r"shading ([\d.]+)", self.line("time"))[0])


def measure(pipeline: Pipeline, folder: Path) -> Measurement:
    with tempfile.TemporaryFile("w+") as log:
        processes: list[subprocess.Popen[bytes]] = []
        source: IO[bytes] | None = None
        start = time.perf_counter()
        for command in pipeline:
            processes.append(subprocess.Popen(
                command, cwd=folder, stdin=source or subprocess.DEVNULL, stderr=log,
                stdout=log if command is pipeline[-1] else subprocess.PIPE))
            if source:
                source.close()
            source = processes[-1].stdout
        kilobytes = 0
        for process in processes:
            # Unlike Popen.wait, this gives the peak memory, which covers shadervid's worker.
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            kilobytes += usage.ru_maxrss
        seconds = time.perf_counter() - start
        log.seek(0)
        text = log.read()
    if any(process.returncode for process in processes):
        raise Failure(" | ".join(map(" ".join, pipeline)) + f" failed:\n{text}")
    return Measurement(seconds, kilobytes * 1024 / 1e6, text)


def worst_psnr(first: Path, second: Path) -> float:
    """Of two files of pictures, in RGB, for the frame that differs most."""
    graph = "[0]format=gbrp[a];[1]format=gbrp[b];[a][b]psnr"
    log = subprocess.run(["ffmpeg", "-nostdin", "-i", str(first), "-i", str(second), "-lavfi",
                          graph, "-f", "null", "-"], capture_output=True, text=True,
                         check=False).stderr
    found = re.search(r"PSNR .* min:(\S+)", log)
    if not found:
        raise Failure(f"cannot compare {first} with {second}:\n{log}")
    return float(found[1])
