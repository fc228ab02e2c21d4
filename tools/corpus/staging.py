"""Copies an export beside its pictures, so that shadervid and the browser read the same files."""
import json
import math
import random
import shutil
import struct
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from shaders import Shader, input_kind, tabs_of

# The API numbers what the site names.
BUFFERS = {"257": "A", "258": "B", "259": "C", "260": "D", "41": "cube",
           "4dXGR8": "A", "XsXGR8": "B", "4sXGR8": "C", "XdfGR8": "D", "4dX3Rr": "cube"}
# The site loads these pictures into one channel.
RED_ONLY = {"15", "17", "28", "47", "4sf3Rn", "4dXGzn", "Xdf3zn", "4sf3Rr"}
STAND_INS = {"texture": "stand-in.png", "cubemap": "stand-in.png", "volume": "stand-in.bin"}
PICTURE_SIDE = 256
VOLUME_SIDE = 32


@dataclass(frozen=True)
class Input:
    channel: int
    kind: str
    buffer: str
    files: list[Path]
    red_only: bool
    sampler: dict[str, str]


@dataclass(frozen=True)
class Wiring:
    """What one pass reads, and the buffer that it draws, if any."""
    buffer: str = ""
    inputs: tuple[Input, ...] = ()


def made_picture() -> bytes:
    """A PNG of waves with some grain, unlike in each direction and channel."""
    grain = random.Random(1)

    def level(x: int, y: int, channel: int) -> int:
        turns = ((channel + 1) * x + (4 - channel) * y) / PICTURE_SIDE
        return round(110 + 100 * math.sin(2 * math.pi * turns + channel)) + grain.randrange(32)

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    rows = b"".join(bytes([0, *(level(x, y, c) for x in range(PICTURE_SIDE) for c in range(3))])
                    for y in range(PICTURE_SIDE))
    header = struct.pack(">4s2I5B", b"IHDR", PICTURE_SIDE, PICTURE_SIDE, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        map(chunk, [header, b"IDAT" + zlib.compress(rows), b"IEND"]))


def made_volume() -> bytes:
    """Noise in four channels of bytes, in the site's format."""
    header = struct.pack("<4s3I2BH", b"BIN\n", *[VOLUME_SIDE] * 3, 4, 0, 0)
    return header + random.Random(1).randbytes(4 * VOLUME_SIDE ** 3)


def file_names(kind: str, name: str) -> list[str]:
    path = Path(name)
    faces = range(1, 6) if kind == "cubemap" else []
    return [path.name, *(f"{path.stem}_{face}{path.suffix}" for face in faces)]


class Stage:
    def __init__(self, folder: Path, media: Path | None) -> None:
        self.folder, self.media = folder, media
        folder.mkdir(parents=True, exist_ok=True)
        picture = made_picture()
        for name in file_names("cubemap", STAND_INS["cubemap"]):
            (folder / name).write_bytes(picture)
        (folder / STAND_INS["volume"]).write_bytes(made_volume())

    def brings(self, names: list[str]) -> bool:
        if not self.media or not all((self.media / name).is_file() for name in names):
            return False
        for name in names:
            shutil.copyfile(self.media / name, self.folder / name)
        return True

    def place_input(self, item: dict[str, Any]) -> Input:
        """Whatever moves, sounds or is missing becomes a still stand-in, in `item` too."""
        kind, buffer = input_kind(item), BUFFERS.get(str(item["id"]), "")
        names: list[str] = []
        if not buffer and kind != "keyboard":
            names = file_names(kind, item.get("src", item.get("filepath", "")))
            if kind not in STAND_INS or not self.brings(names):
                kind = kind if kind in STAND_INS else "texture"
                item.update(ctype=kind, src=STAND_INS[kind], id="")
                names = file_names(kind, STAND_INS[kind])
        return Input(item["channel"], kind, buffer, [self.folder / name for name in names],
                     str(item["id"]) in RED_ONLY, item["sampler"])

    def place(self, shader: Shader) -> tuple[Shader, list[Wiring]]:
        """The copy, without its sound, and the wiring of each of its passes."""
        if shader.path.suffix != ".json":
            return shader, [Wiring()]
        tabs = [tab for tab in tabs_of(shader) if tab["type"] != "sound"]
        wiring = [Wiring("" if tab["type"] == "image" else BUFFERS[str(tab["outputs"][0]["id"])],
                         tuple(map(self.place_input, tab["inputs"])))
                  for tab in tabs if tab["type"] != "common"]
        copy = self.folder / f"{shader.name}.json"
        copy.write_text(json.dumps({"renderpass": tabs}))
        return Shader(copy), wiring
