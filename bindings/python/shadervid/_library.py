"""Finds and loads libshadervid, and declares what shadervid.h does."""

import ctypes
import json
import os
import re
from ctypes import POINTER, c_bool, c_char, c_char_p, c_double, c_int, c_int64, c_size_t, c_void_p
from pathlib import Path
from typing import Any

SONAME = "libshadervid.so.1"
HERE = Path(__file__).resolve().parent
PIXEL_U8, PIXEL_F32 = 0, 1


class CDiagnostic(ctypes.Structure):
    _fields_ = (
        ("severity", c_int),
        ("file", c_char_p),
        ("line", c_int),
        ("column", c_int),
        ("message", c_char_p),
    )


class COption(ctypes.Structure):
    _fields_ = (
        ("name", c_char_p),
        ("letter", c_char),
        ("value", c_char_p),
        ("choices", c_char_p),
        ("group", c_char_p),
        ("help", c_char_p),
        ("common", c_bool),
        ("commands", c_char_p),
    )


# The result, then the parameters.
PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "sv_version": (c_char_p,),
    "sv_option_at": (POINTER(COption), c_size_t),
    "sv_job_new": (c_void_p,),
    "sv_job_copy": (c_void_p, c_void_p),
    "sv_job_free": (None, c_void_p),
    "sv_job_cancel": (None, c_void_p),
    "sv_job_error": (c_char_p, c_void_p),
    "sv_job_get": (c_char_p, c_void_p, c_char_p),
    "sv_job_diagnostic": (POINTER(CDiagnostic), c_void_p, c_size_t),
    "sv_job_set": (c_int, c_void_p, c_char_p, c_char_p),
    "sv_job_set_source": (c_int, c_void_p, c_char_p, c_char_p, c_size_t),
    "sv_job_set_uniform": (c_int, c_void_p, c_char_p, POINTER(c_double), c_size_t),
    "sv_job_set_texture": (c_int, c_void_p, c_char_p, c_void_p, *[c_size_t] * 3, c_int, c_int),
    "sv_job_frame": (c_int, c_void_p, c_int64, c_void_p, c_size_t, c_size_t),
    "sv_job_frame_float": (c_int, c_void_p, c_int64, c_void_p, c_size_t, c_size_t),
    "sv_job_check": (c_int, c_void_p),
    "sv_job_describe": (c_int, c_void_p),
    "sv_job_render": (c_int, c_void_p),
    "sv_job_survey": (c_int, c_void_p),
}


def locate() -> str:
    """The one asked for; else the wheel's own; else a checkout's; else the system's."""
    near = (HERE / SONAME, HERE / "../../../build/libshadervid.so")
    return os.environ.get("SHADERVID_LIBRARY") or str(next(filter(Path.exists, near), SONAME))


def advice(path: str, problem: str) -> str:
    """What to do about the loader's complaint."""
    missing = re.match(r"(.+?): cannot open shared object file", problem)
    if not missing or missing[1] == path:
        return "In a checkout, run `make`; or set SHADERVID_LIBRARY to the path of libshadervid.so."
    # setup.py records these where the wheel is built on Debian or Ubuntu.
    record = HERE / "packages.json"
    packages = json.loads(record.read_text()) if record.exists() else {}
    package = packages.get(missing[1], f"$(apt-file search -l {missing[1]})")
    return f"The system library {missing[1]} is missing. Install it: sudo apt-get install {package}"


def load() -> ctypes.CDLL:
    path = locate()
    try:
        loaded = ctypes.CDLL(path)  # whose calls release the GIL
        for name, (result, *parameters) in PROTOTYPES.items():
            function = getattr(loaded, name)
            function.restype, function.argtypes = result, parameters
    except (OSError, AttributeError) as problem:
        raise ImportError(f"cannot load {path}: {problem}\n{advice(path, str(problem))}") from None
    return loaded


def decoded(text: bytes | None) -> str:
    return os.fsdecode(text or b"")


library = load()
version = decoded(library.sv_version())
