"""What the library reports, as Python's own types."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal


class Status(IntEnum):
    """Why a call failed. The values up to TIMEOUT are the command's exit codes."""

    OK = 0
    DIFFERENT = 1
    USAGE = 2
    SHADER = 3
    INPUT = 4
    OUTPUT = 5
    DEVICE = 6
    TIMEOUT = 7
    CANCELLED = 8


@dataclass(frozen=True)
class Diagnostic:
    """An error, a warning, or a further place of the error before it.

    With no place, `file` is None, and `line` and `column` are 0. Otherwise they count from 1.
    """

    severity: Literal["error", "warning", "note"]
    file: str | None
    line: int
    column: int
    message: str

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}: " if self.file else ""
        return place + self.message


class Error(Exception):
    """A failure, with its `status` and its `diagnostics`."""

    def __init__(
        self, message: str, status: Status = Status.USAGE, diagnostics: Sequence[Diagnostic] = ()
    ) -> None:
        super().__init__(message)
        self.status = status
        self.diagnostics = list(diagnostics)


class ShaderWarning(UserWarning):
    """The category of the library's warnings."""
