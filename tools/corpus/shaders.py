"""Finds shaders in folders, picks a sample, and says what a browser would compile for each."""
import itertools
import json
import random
import re
from dataclasses import dataclass
from enum import Enum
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
uniform mat3 corpusFace;
void main() {
    vec3 ray = corpusFace * vec3(2. * gl_FragCoord.xy / iResolution.xy - 1., 1);
    mainCubemap(corpusColour, gl_FragCoord.xy, vec3(0), normalize(ray));
}
""",
    "sound": """vec2 mainSound(in int n, float t);
void main() { corpusColour = mainSound(0, 0.).xyxy; }
""",
}
SAMPLERS = {"cubemap": "samplerCube", "volume": "sampler3D"}
PICTURES = {"texture", "cubemap", "volume", "video", "webcam"}


class Kind(Enum):
    ONE_PASS = "one-pass"
    TEXTURED = "textured"
    MULTIPASS = "multipass"
    OTHER = "other"


@dataclass(frozen=True)
class Shader:
    """A file, or one shader of an "export all" file."""
    path: Path
    id: str = ""

    def __str__(self) -> str:
        return f"{self.path} --id {self.id}" if self.id else str(self.path)

    @property
    def name(self) -> str:
        return self.id or self.path.stem

    def arguments(self) -> list[str]:
        return [str(self.path)] + (["--id", self.id] if self.id else [])


@dataclass(frozen=True)
class WebProgram:
    """The fragment shaders that a web host would hand to WebGL."""
    version: int
    sources: tuple[str, ...]
    kind: Kind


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


def tabs_of(shader: Shader) -> list[dict[str, Any]]:
    return next((item["renderpass"] for item in exported(shader.path)
                 if not shader.id or item["info"]["id"] == shader.id), [])


def input_kind(item: dict[str, Any]) -> str:
    return str(item.get("ctype", item.get("type")))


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
    kinds = {item["channel"]: input_kind(item) for item in tab["inputs"]}
    channels = "".join(f"uniform {SAMPLERS.get(kinds.get(n, ''), 'sampler2D')} iChannel{n};\n"
                       for n in range(4))
    # Some shaders compute with __LINE__, which must not count the lines of this header.
    restart = "#line 1\n" if "__LINE__" in common + tab["code"] else ""
    header = TOY_HEADER + channels + TOY_MAINS[tab["type"]]
    return f"{header}{restart}{common}\n{restart}{tab['code']}\n"


def toy_kind(passes: list[dict[str, Any]]) -> Kind:
    types = [tab["type"] for tab in passes]
    if "image" not in types:
        return Kind.OTHER
    if "buffer" in types or "cubemap" in types:
        return Kind.MULTIPASS
    inputs = {input_kind(item) for item in passes[types.index("image")]["inputs"]}
    if inputs & PICTURES:
        return Kind.TEXTURED
    return Kind.OTHER if inputs or len(passes) > 1 else Kind.ONE_PASS


def toy_program(tabs: list[dict[str, Any]]) -> WebProgram:
    common = "\n".join(tab["code"] for tab in tabs if tab["type"] == "common")
    passes = [tab for tab in tabs if tab["type"] in TOY_MAINS]
    return WebProgram(2, tuple(toy_pass(tab, common) for tab in passes), toy_kind(passes))


def web_program(shader: Shader) -> WebProgram | None:
    """None for what is neither a Shadertoy export nor whole WebGL 1 source."""
    if shader.path.suffix == ".json":
        tabs = tabs_of(shader)
        return toy_program(tabs) if tabs else None
    text = shader.path.read_text("utf-8", "replace")
    code = COMMENT.sub(" ", text)
    if shader.path.suffix == ".fs" or "#include" in code or not re.search(r"\bmain\s*\(", code):
        return None
    return WebProgram(1, (text,), Kind.OTHER if "sampler" in code else Kind.ONE_PASS)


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
    return program is not None and program.kind == Kind.ONE_PASS


def has_inputs(shader: Shader) -> bool:
    """Whether it is an export with textures or buffers."""
    return any(tab["inputs"] for tab in tabs_of(shader))


def is_comparable(shader: Shader, kind: Kind = Kind.ONE_PASS) -> bool:
    program = web_program(shader)
    return program is not None and program.kind == kind and not has_sine_hash(program)
