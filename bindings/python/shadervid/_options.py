"""Keywords to options. The library's table says which there are, and judges their values."""

import numbers
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, takewhile
from keyword import iskeyword
from typing import Union

import numpy

from ._errors import Error
from ._library import decoded, library

Scalar = Union[str, bool, float, numbers.Real, "os.PathLike[str]"]
OptionValue = Scalar | Sequence[Scalar] | Mapping[str, object] | None


@dataclass(frozen=True)
class Option:
    """A row of the library's option table."""

    keyword: str
    value: str | None  # what the value is called; None for a switch
    choices: tuple[str, ...]
    help: str


ROWS = [row.contents for row in takewhile(bool, map(library.sv_option_at, count()))]
COMMANDS = {decoded(row.name): decoded(row.commands).split("|") for row in ROWS}


def keyword_for(name: str) -> str:
    """With an underscore after a word that Python reserves, as in `pass_`."""
    return name.replace("-", "_") + "_" * iskeyword(name)


def options() -> dict[str, Option]:
    """The options that take effect in a render, by their keywords."""
    found = (
        Option(
            keyword_for(decoded(row.name)),
            decoded(row.value) or None,
            tuple(filter(None, decoded(row.choices).split("|"))),
            decoded(row.help),
        )
        for row in ROWS
        if "render" in COMMANDS[decoded(row.name)]
    )
    return {option.keyword: option for option in found}


TABLE = options()


def encoded(text: "str | os.PathLike[str]") -> bytes:
    result = os.fsencode(text)
    if b"\0" in result:
        raise Error(f"{text!r} holds a zero byte")
    return result


def word(value: object, keyword: str) -> str:
    """One value as the command line has it. A sequence gets commas."""
    if isinstance(value, (numpy.ndarray, numpy.generic)):
        value = value.tolist()
    if isinstance(value, (str, os.PathLike)):
        return os.fsdecode(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return str(numpy.format_float_positional(value, trim="-"))
    if isinstance(value, numbers.Real):
        return str(value)
    if isinstance(value, (list, tuple)):
        return ",".join(word(each, keyword) for each in value)
    raise Error(f"{keyword} cannot take a value of the type {type(value).__name__}")


def arguments(keyword: str, value: object) -> Iterator[tuple[str, str]]:
    """The names and values for sv_job_set() that one keyword stands for."""
    name = keyword.removesuffix("_").replace("_", "-")
    if "render" not in COMMANDS.get(name, ["render"]):
        raise Error(f"{keyword} has no effect on a job; it is for `shadervid {COMMANDS[name][0]}`")
    form = TABLE[keyword_for(name)].value if keyword_for(name) in TABLE else None
    if value is None or (isinstance(value, (list, tuple)) and not value and form != "LIST"):
        return
    if isinstance(value, Mapping):
        for key, each in value.items():
            if form == "NAME=FILE" and isinstance(each, os.PathLike):
                each = os.fsdecode(each).replace(",", "\\,")
            yield name, str(key) if each is None else f"{key}={word(each, keyword)}"
    elif isinstance(value, (list, tuple)) and form in ("WxH", "CxR"):
        yield name, "x".join(word(each, keyword) for each in value)
    elif isinstance(value, (list, tuple)) and form == "A:B":
        yield name, ":".join(word(each, keyword) for each in value)
    elif isinstance(value, (list, tuple, range)) and form == "LIST":
        yield name, word(list(value), keyword)
    elif isinstance(value, (list, tuple)) and not all(isinstance(v, numbers.Real) for v in value):
        for each in value:
            yield from arguments(keyword, each)
    elif isinstance(value, bool) and form:
        yield f"no-{name}", word(not value, keyword)
    else:
        yield name, word(value, keyword)
