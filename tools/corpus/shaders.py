"""Finds shaders in folders, picks a sample, and says what a browser would compile for each."""
import itertools
import json
import random
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Callable, Iterable

SUFFIXES = {".json", ".frag", ".fs", ".glsl"}
COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.S)
TRIGONOMETRY = r"\b(?:sin|cos|tan)\s*\("
LARGE_NUMBER = re.compile(r"(?<![\w.])(?:[1-9]\d{2,}|\d+\.?\d*[eE]\+?[2-9])")
USUAL_FACTOR = "43758."

TOY_HEADER = """#version 300 es
precision highp float; precision highp int;
precision highp sampler2D; precision highp sampler3D; precision highp samplerCube;
#define HW_PERFORMANCE 1
uniform vec4 iDate; uniform float iSampleRate;
uniform float iChannelTime[4]; uniform vec3 iChannelResolution[4];
out vec4 corpusColour;
"""
TOY_FRAME = """uniform vec3 iResolution; uniform vec4 iMouse; uniform int iFrame;
uniform float iTime, iTimeDelta, iFrameRate;
"""
TOY_IMAGE = TOY_FRAME + """void mainImage(out vec4 c, in vec2 p);
int corpusFailed = -1;
void st_assert(bool ok, int colour) { if (!ok && corpusFailed < 0) corpusFailed = colour; }
void st_assert(bool ok) { st_assert(ok, 0); }
void main() {
    mainImage(corpusColour, gl_FragCoord.xy);
    vec3 colours[4] = vec3[](vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1), vec3(1, 1, 0));
    if (corpusFailed >= 0) corpusColour.rgb = colours[corpusFailed & 3];
}
"""
TOY_MAINS = {
    "image": TOY_IMAGE,
    "buffer": TOY_IMAGE,
    "cubemap": TOY_FRAME + """void mainCubemap(out vec4 c, in vec2 p, in vec3 o, in vec3 d);
void main() { mainCubemap(corpusColour, gl_FragCoord.xy, vec3(0), vec3(1)); }
""",
    "sound": """vec2 mainSound(in int n, float t);
void main() { corpusColour = mainSound(0, 0.).xyxy; }
""",
}
# Taylor series over a quarter turn each way, after taking off whole half turns in three parts.
TRUE_SINES = """
#define CORPUS_SINES(T) \\
    T corpusHalfTurns(T a) { return floor(a * .318309886 + .5); } \\
    T corpusSign(T a) { return 1. - 2. * mod(corpusHalfTurns(a), 2.); } \\
    T corpusRest(T a) { \\
        T k = corpusHalfTurns(a); \\
        return a - k * 3.140625 - k * 9.67502594e-4 - k * 1.50995799e-7; \\
    } \\
    T corpusSin(T a) { \\
        T r = corpusRest(a), s = r * r; \\
        T tail = 1. / 120. - s * (1. / 5040. - s * (1. / 362880. - s / 39916800.)); \\
        return clamp(corpusSign(a) * (r - r * s * (1. / 6. - s * tail)), -1., 1.); \\
    } \\
    T corpusCos(T a) { \\
        T r = corpusRest(a), s = r * r; \\
        T tail = 1. / 720. - s * (1. / 40320. - s * (1. / 3628800. - s / 479001600.)); \\
        return corpusSign(a) * (1. - s * (.5 - s * (1. / 24. - s * tail))); \\
    } \\
    T corpusTan(T a) { return corpusSin(a) / corpusCos(a); }
CORPUS_SINES(float) CORPUS_SINES(vec2) CORPUS_SINES(vec3) CORPUS_SINES(vec4)
#define sin corpusSin
#define cos corpusCos
#define tan corpusTan
"""
SAMPLERS = {"cubemap": "samplerCube", "volume": "sampler3D"}


@dataclass(frozen=True)
class Shader:
    """A file, or one shader of an "export all" file."""
    path: Path
    id: str = ""

    def __str__(self) -> str:
        return f"{self.path} --id {self.id}" if self.id else str(self.path)

    def arguments(self) -> list[str]:
        return [str(self.path)] + (["--id", self.id] if self.id else [])


@dataclass(frozen=True)
class WebProgram:
    """The fragment shaders that a web host would hand to WebGL."""
    version: int
    sources: tuple[str, ...]
    self_contained: bool


def exported(path: Path) -> list[dict[str, Any]]:
    """The shaders of a Shadertoy export of any shape; none if the file is something else."""
    try:
        document = json.loads(path.read_bytes())
    except ValueError:
        return []
    if isinstance(document, dict):
        document = document.get("shaders") or [document.get("Shader", document)]
    if not isinstance(document, list):
        return []
    return [item for item in document if isinstance(item, dict) and "renderpass" in item]


def find(places: Iterable[Path]) -> list[Shader]:
    """Only a file that is named outright is opened, to see whether it holds many shaders."""
    found: list[Shader] = []
    for place in places:
        if place.is_dir():
            found += [Shader(path) for path in sorted(place.rglob("*"))
                      if path.suffix in SUFFIXES and path.is_file()]
        elif place.suffix == ".json" and len(many := exported(place)) > 1:
            found += [Shader(place, item["info"]["id"]) for item in many]
        else:
            found.append(Shader(place))
    return found


def sample(shaders: list[Shader], count: int, seed: int,
           wanted: Callable[[Shader], bool]) -> list[Shader]:
    """The first `count` wanted shaders of a shuffle, so a larger sample contains a smaller."""
    picked: list[Shader] = []
    for shader in random.Random(seed).sample(shaders, len(shaders)):
        if len(picked) == count:
            break
        if wanted(shader):
            picked.append(shader)
    return picked


def toy_pass(tab: dict[str, Any], common: str) -> str:
    kinds = {item["channel"]: item.get("ctype", item.get("type")) for item in tab["inputs"]}
    channels = "".join(f"uniform {SAMPLERS.get(kinds.get(n, ''), 'sampler2D')} iChannel{n};\n"
                       for n in range(4))
    # Some shaders compute with __LINE__, which must not count the lines of this header.
    restart = "#line 1\n" if "__LINE__" in common + tab["code"] else ""
    header = TOY_HEADER + channels + TOY_MAINS[tab["type"]]
    return f"{header}{restart}{common}\n{restart}{tab['code']}\n"


def toy_program(tabs: list[dict[str, Any]]) -> WebProgram:
    common = "\n".join(tab["code"] for tab in tabs if tab["type"] == "common")
    passes = [tab for tab in tabs if tab["type"] in TOY_MAINS]
    alone = len(passes) == 1 and passes[0]["type"] == "image" and not passes[0]["inputs"]
    return WebProgram(2, tuple(toy_pass(tab, common) for tab in passes), alone)


def web_program(shader: Shader) -> WebProgram | None:
    """None for what is neither a Shadertoy export nor whole WebGL 1 source."""
    if shader.path.suffix == ".json":
        for item in exported(shader.path):
            if not shader.id or item["info"]["id"] == shader.id:
                return toy_program(item["renderpass"])
        return None
    text = shader.path.read_text("utf-8", "replace")
    code = COMMENT.sub(" ", text)
    if shader.path.suffix == ".fs" or "#include" in code or not re.search(r"\bmain\s*\(", code):
        return None
    return WebProgram(1, (text,), "sampler" not in code)


def with_true_sines(program: WebProgram) -> WebProgram:
    """SwiftShader's sin() is off by up to 2e-4, where a GPU's is within about 1e-6."""
    sources = (source.replace(TOY_HEADER, TOY_HEADER + TRUE_SINES) for source in program.sources)
    return replace(program, sources=tuple(sources))


def has_sine_hash(program: WebProgram) -> bool:
    """Such a hash magnifies the last bits of sin(), so no two drivers agree on its picture."""
    statements = COMMENT.sub(" ", "".join(program.sources)).split(";")
    for previous, statement in itertools.pairwise(statements):
        if re.search(r"\bfract\s*\(\s*" + TRIGONOMETRY, statement) or USUAL_FACTOR in statement:
            return True
        if ("fract" in statement and re.search(TRIGONOMETRY, previous + statement)
                and LARGE_NUMBER.search(statement)):
            return True
    return False


def is_one_pass(shader: Shader) -> bool:
    program = web_program(shader)
    return program is not None and program.self_contained


def has_inputs(shader: Shader) -> bool:
    """Whether it is an export with textures or buffers."""
    return any(tab["inputs"] for item in exported(shader.path) for tab in item["renderpass"]
               if not shader.id or item["info"]["id"] == shader.id)


def is_comparable(shader: Shader) -> bool:
    program = web_program(shader)
    return program is not None and program.self_contained and not has_sine_hash(program)
