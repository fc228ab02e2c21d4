#!/usr/bin/env python3
"""walk.py LIBRARY [ENCODER...]: tries FFmpeg's encoders, or the named ones, in every container.

Each try must be refused before any frame is drawn, or give a file that the ffmpeg command decodes
to the shader's colours, alpha and sound. The library is called directly, and ffmpeg is given many
files at once, since starting either takes longer than a try.
"""
import array
import cmath
import ctypes
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

SHADER = b"""
vec2 mainSound(float t) { return vec2(.5 * sin(6.2831853 * 440. * t)); }
void mainImage(out vec4 c, vec2 p) {
    c = (p.y > iResolution.y / 2. ? vec4(200, 40, 90, 255) : vec4(30, 180, 220, 128)) / 255.;
    if (p.x < 8.) c.g = iTime * 5.; // some encoders leave out a frame that repeats
}"""
TOP, BOTTOM = (200, 40, 90, 255), (30, 180, 220, 128)
FRAMES, FPS, SOUND_RATE = 5, 25, 8000
# Less than a wrong matrix or range is off by.
TOLERANCE = 6
# These take a few sizes only.
SIZES = {"h261": "176x144", "h263": "176x144", "dvvideo": "720x576"}
# Of these, FFmpeg's own decoder drops the alpha.
DECODERS = {"libvpx": "libvpx", "libvpx-vp9": "libvpx-vp9"}
USAGE_ERROR, PROGRESS_EVENT = 2, 2

Handler = ctypes.CFUNCTYPE(None, ctypes.POINTER(ctypes.c_int), ctypes.c_void_p)


@dataclass(frozen=True)
class Case:
    encoder: str
    container: str
    kind: str  # opaque, alpha or sound

    @property
    def path(self) -> str:
        return f"{self.encoder}-{self.kind}.{self.container}"

    def options(self) -> dict[str, str]:
        options = {"output": self.path, "size": SIZES.get(self.encoder, "64x64"), "samples": "1",
                   "fps": str(FPS), "frames": f"0-{FRAMES - 1}", "threads": "1"}
        if self.kind == "sound":
            return options | {"audio-codec": self.encoder}
        alpha = "yes" if self.kind == "alpha" else "no"
        return options | {"codec": self.encoder, "alpha": alpha, "no-audio": "yes"}


def all_cases(names: list[str]) -> Iterator[Case]:
    listing = subprocess.check_output(["ffmpeg", "-v", "error", "-encoders"], text=True)
    for line in listing.split("------\n")[1].splitlines():
        flags, encoder = line.split()[:2]
        if names and encoder not in names:
            continue
        for container in ("mp4", "mov", "mkv", "webm"):
            for kind in {"V": ["opaque", "alpha"], "A": ["sound"]}.get(flags[0], []):
                yield Case(encoder, container, kind)
        if flags[0] == "A":
            yield Case(encoder, "wav", "sound")


def render(library: ctypes.CDLL, case: Case) -> str | None:
    """What is wrong with the run itself, if anything."""
    events: list[int] = []
    handler = Handler(lambda event, _: events.append(event[0]))
    job = ctypes.c_void_p(library.sv_job_new())
    library.sv_job_on_event(job, handler, None)
    library.sv_job_set_source(job, b"walk", SHADER, ctypes.c_size_t(len(SHADER)))
    for name, value in case.options().items():
        assert library.sv_job_set(job, name.encode(), value.encode()) == 0, name
    status = library.sv_job_render(job)
    error = library.sv_job_error(job)
    library.sv_job_free(job)
    if status == 0:
        return None if os.path.exists(case.path) else "it wrote nothing"
    is_refusal = status == USAGE_ERROR and PROGRESS_EVENT not in events
    return None if is_refusal else f"status {status}, which is no early refusal: {error!r}"


def decode(cases: list[Case]) -> None:
    """Writes PATH.raw for each that can be decoded."""
    inputs: list[str] = []
    outputs: list[str] = []
    for i, case in enumerate(cases):
        decoder = ["-c:v", DECODERS[case.encoder]] if case.encoder in DECODERS else []
        inputs += ["-threads", "1", *decoder, "-i", case.path]
        if case.kind == "sound":
            outputs += ["-map", f"{i}:a", "-ac", "1", "-ar", str(SOUND_RATE), "-f", "s16le"]
        else:
            outputs += ["-map", f"{i}:v", "-fps_mode", "passthrough", "-f", "rawvideo", "-vf",
                        "scale=flags=accurate_rnd+full_chroma_int,format=rgba,"
                        "scale=1:2:flags=neighbor+full_chroma_int+full_chroma_inp"]
        outputs.append(case.path + ".raw")
    command = ["ffmpeg", "-nostdin", "-v", "quiet", "-y", *inputs, *outputs]
    if cases and subprocess.run(command, check=False).returncode and len(cases) > 1:
        for case in cases:
            decode([case])


def judge(case: Case) -> str | None:
    """What is wrong with what was decoded, if anything."""
    raw = Path(case.path + ".raw")
    data = raw.read_bytes() if raw.exists() else b""
    if case.kind == "sound":
        samples = array.array("h", data)[SOUND_RATE // 20:][:SOUND_RATE // 10]
        turn = -2j * cmath.pi * 440 / SOUND_RATE
        level = abs(sum(v * cmath.exp(turn * n) for n, v in enumerate(samples))) / 400 / 32768
        return None if 0.4 < level < 0.6 else f"the tone's level is {level:.2f}, not 0.5"
    want = [*TOP, *BOTTOM[:3], BOTTOM[3] if case.kind == "alpha" else 255] * FRAMES
    if len(data) != len(want):
        return f"{len(data) // 8} frames decode, not {FRAMES}"
    worst = max(range(len(want)), key=lambda i: abs(data[i] - want[i]))
    if abs(data[worst] - want[worst]) <= TOLERANCE:
        return None
    return f"{list(data[worst // 8 * 8:][:8])}, not {want[:8]}"


def walk(path: str, cases: list[Case]) -> list[tuple[Case, bool, str | None]]:
    """For each case, whether it was written, and what is wrong."""
    library = ctypes.CDLL(path)
    library.sv_job_new.restype = ctypes.c_void_p
    library.sv_job_error.restype = ctypes.c_char_p
    faults = {case: render(library, case) for case in cases}
    written = [case for case in cases if os.path.exists(case.path)]
    decode(written)
    return [(case, case in written, faults[case] or (judge(case) if case in written else None))
            for case in cases]


def main() -> int:
    library = os.path.abspath(sys.argv[1])
    cases = list(all_cases(sys.argv[2:]))
    batches = [cases[i:i + 64] for i in range(0, len(cases), 64)]
    os.environ["SVT_LOG"] = "0"
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor() as pool:
        os.chdir(folder)
        results = [r for batch in pool.map(walk, [library] * len(batches), batches) for r in batch]
    for case, _, fault in results:
        if fault:
            print(f"{case.path}: {fault}")
    wrong = sum(fault is not None for _, _, fault in results)
    right = sum(is_written and not fault for _, is_written, fault in results)
    print(f"{right} right, {len(results) - right - wrong} refused, {wrong} wrong")
    return 1 if wrong or not right else 0


if __name__ == "__main__":
    sys.exit(main())
