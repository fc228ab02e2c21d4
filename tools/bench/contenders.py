"""The command lines with which each program does one job, in the current folder."""
import json
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from measure import Pipeline

FPS = 60
X264 = ["-c:v", "libx264", "-preset", "medium", "-crf", "23", "-pix_fmt", "yuv420p"]
FFMPEG = ["ffmpeg", "-v", "error", "-y"]
VIDEO, PICTURES, UNCOMPRESSED, NOTHING = "out.mp4", "%05d.png", "out.y4m", ""


@dataclass(frozen=True)
class Job:
    shader: Path
    portable: Path  # the same picture, from source that needs no browser rewrites
    width: int
    height: int
    frames: int
    grid: int
    output: str

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}"


def devices(build: Path) -> list[str]:
    """A GPU if there is one, and the engine with each instruction set that this CPU has."""
    listing = json.loads(subprocess.check_output([build / "shadervid", "devices", "--json"]))
    gpus = ["gpu"] * any(each["kind"] == "gpu" for each in listing["devices"])
    return gpus + [each["id"] for each in listing["engines"] if each["kind"] == "native"] or ["cpu"]


def shadervid(build: Path, job: Job, *options: str) -> Pipeline:
    codec = ["--preset=medium", "--crf=23"] if job.output == VIDEO else []
    return [[str(build / "shadervid"), str(job.shader), "-v", "--progress=none",
             f"--size={job.size}", f"--fps={FPS}", f"--frames=0-{job.frames - 1}",
             f"--samples={job.grid}", *codec, *options,
             *(["-o", job.output] if job.output else ["--format=null"])]]


def encoder(job: Job, pixel_format: str) -> list[str]:
    codec = X264 if job.output == VIDEO else ["-pix_fmt", "rgb24", "-start_number", "0"]
    return [*FFMPEG, "-f", "rawvideo", "-pix_fmt", pixel_format, "-s", job.size, "-r", str(FPS),
            "-i", "-", *codec, job.output]


def baseline(build: Path, job: Job) -> Pipeline:
    numbers = map(str, (job.width, job.height, job.frames, job.grid))
    return [[str(build / "plainpipe"), str(job.portable), *numbers], encoder(job, "rgba")]


def as_main_image(job: Job) -> str:
    """The shader as a mainImage that supersamples in a loop, as the baseline does."""
    source = job.portable.read_text()
    call = ("vec4 c; benchImage(c, at);" if "mainImage" in source else
            "vec3 c = color_for_pixel((2. * at - resolution) / resolution.y, iTime);")
    loops = f"for (i = 0; i < {job.grid}; i++) for (j = 0; j < {job.grid}; j++)"
    return f"""#define resolution iResolution.xy
{source.replace("mainImage", "benchImage")}
void mainImage(out vec4 result, in vec2 centre) {{
    vec3 sum = vec3(0);
    int i = 0, j = 0;
    {loops if job.grid > 1 else ""} {{
        vec2 at = centre - .5 + (vec2(i, j) + .5) / {job.grid}.;
        {call}
        sum += clamp(c.rgb, 0., 1.);
    }}
    result = vec4(sum / {job.grid ** 2}., 1);
}}
"""


def shady(job: Job, scratch: Path) -> Pipeline:
    shader = scratch / "shady.glsl"
    shader.write_text(as_main_image(job))
    return [["env", "EGL_PLATFORM=surfaceless", "shady", "-i", str(shader), "-g", job.size,
             "-f", str(FPS), "-n", str(job.frames), "-ofmt", "rgb24"], encoder(job, "rgb24")]


def glslviewer(job: Job, scratch: Path) -> Pipeline:
    """It writes PNG files, which FFmpeg can encode only afterwards."""
    shader = scratch / "glslviewer.frag"
    shader.write_text(f"""#version 330
uniform vec2 u_resolution; uniform float u_time; out vec4 benchColour;
#define iResolution vec3(u_resolution, 1)
#define iTime u_time
{as_main_image(job)}
void main() {{ mainImage(benchColour, gl_FragCoord.xy); }}
""")
    script = (f'glslViewer "$0" --headless --noncurses -w {job.width} -h {job.height} '
              f"-E frames,0,{job.frames},{FPS}")
    if job.output == VIDEO:
        script += " && " + " ".join([*FFMPEG, "-framerate", str(FPS), "-i", PICTURES, *X264, VIDEO])
    return [["sh", "-c", script, str(shader)]]


def peers(job: Job, scratch: Path) -> dict[str, Pipeline]:
    known = {"shady": shady, "glslViewer": glslviewer}
    return {name: pipeline(job, scratch) for name, pipeline in known.items() if shutil.which(name)}
