"""A shader with its options."""

import ctypes
import json
import operator
import os
import warnings
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from fractions import Fraction
from typing import Any, overload

import numpy
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._errors import Diagnostic, Error, ShaderWarning
from ._handle import Handle
from ._library import PIXEL_F32, PIXEL_U8, library
from ._options import OptionValue, arguments, encoded
from ._png import png_of

PathLike = str | os.PathLike[str]


def set_options(handle: Handle, options: Mapping[str, object]) -> None:
    for keyword, given in options.items():
        for name, value in arguments(keyword, given):
            handle.call(library.sv_job_set, encoded(name), encoded(value))


def known(handle: Handle, fact: str) -> str:
    """Reads the shader if it must, which needs no device."""
    if not handle.fact(fact):
        handle.call(library.sv_job_describe)
    return handle.fact(fact)


def draw(handle: Handle, number: int, dtype: "numpy.dtype[Any]") -> NDArray[Any]:
    function = library.sv_job_frame if dtype == numpy.uint8 else library.sv_job_frame_float
    while True:
        size = known(handle, "height"), known(handle, "width")
        pixels = numpy.empty((*map(int, size), 4), dtype)
        try:
            handle.call(function, number, pixels.ctypes.data, pixels.strides[0], pixels.nbytes)
        except Error:
            if not has_changed(handle, size):
                raise
        if not has_changed(handle, size):
            return pixels


def has_changed(handle: Handle, size: tuple[str, str]) -> bool:
    """Drawing may read the shader again, and its pragma may have been edited since."""
    return (handle.fact("height"), handle.fact("width")) not in (size, ("", ""))


class Job:
    """A shader, the MEDIA for its inputs, and any long option of the command as a keyword.

    With `source`, that is the shader's text, and `shader` only names it in messages and in
    relative paths. A job may be shared among threads, which then take turns.
    """

    def __init__(
        self,
        shader: PathLike | None = None,
        /,
        *media: PathLike,
        source: str | bytes | None = None,
        **options: OptionValue,
    ) -> None:
        self._handle = Handle(library.sv_job_new())
        self._rendering: list[Handle] = []
        self._said: list[Diagnostic] = []
        if source is not None:
            text = source.encode(errors="replace") if isinstance(source, str) else bytes(source)
            self._handle.call(
                library.sv_job_set_source, encoded(shader or "shader.frag"), text, len(text)
            )
        elif shader is None:
            raise Error("give a shader's path, or its text as source=")
        set_options(self._handle, {"shader": shader if source is None else None, "bind": media})
        self.set(**options)

    def set(self, /, **options: OptionValue) -> None:
        """Sets more options. The next frame compiles the shader again."""
        set_options(self._handle, options)

    def set_uniform(self, name: str, *values: ArrayLike) -> None:
        """Gives the uniform [PASS:]NAME its numbers, singly or in arrays, a matrix by columns."""
        try:
            numbers = [number for value in values for number in numpy.ravel(value).tolist()]
            array = (ctypes.c_double * len(numbers))(*numbers)
        except (TypeError, ValueError, OverflowError):
            raise Error(f"{name}: give real numbers, not {values!r}") from None
        self._handle.call(library.sv_job_set_uniform, encoded(name), array, len(array))

    def set_texture(self, name: str, pixels: NDArray[Any]) -> None:
        """Copies a picture to a sampler: height x width x 1, 3 or 4, with the top row first."""
        if not isinstance(pixels, numpy.ndarray):
            raise Error(f"{name}: give a NumPy array, not a {type(pixels).__name__}")
        if pixels.dtype not in (numpy.uint8, numpy.float32):
            raise Error(f"{name}: give uint8 or float32, not {pixels.dtype}; see astype()")
        if pixels.ndim < 2 or pixels.shape[2:] not in ((), (1,), (3,), (4,)):
            raise Error(f"{name}: give height x width x 1, 3 or 4, not the shape {pixels.shape}")
        packed = numpy.ascontiguousarray(numpy.atleast_3d(pixels))
        height, width, channels = packed.shape
        self._handle.call(
            library.sv_job_set_texture,
            encoded(name),
            packed.ctypes.data,
            width,
            height,
            width * channels * packed.itemsize,
            channels,
            PIXEL_U8 if packed.dtype == numpy.uint8 else PIXEL_F32,
        )

    @overload
    def frame(self, number: int = 0) -> NDArray[numpy.uint8]: ...

    @overload
    def frame(self, number: int = 0, *, dtype: DTypeLike) -> NDArray[Any]: ...

    def frame(self, number: int = 0, *, dtype: DTypeLike = numpy.uint8) -> NDArray[Any]:
        """Draws a frame as height x width x RGBA, with the top row first.

        With dtype=numpy.float32 the values are not clamped.
        """
        kind = numpy.dtype(dtype)
        if kind not in (numpy.uint8, numpy.float32):
            raise Error(f"a frame is uint8 or float32, not {kind}")
        number = max(-1, min(operator.index(number), 2**62))  # ctypes would wrap it round
        with self._warning(self._handle) as handle:
            return handle.run_long(lambda: draw(handle, number, kind))

    def render(self, *outputs: PathLike, **options: OptionValue) -> None:
        """Writes the film. The outputs and the options are for this call alone."""
        with closing(self._handle.copy()) as copy, self._warning(copy):
            set_options(copy, options)
            set_options(copy, {"output": outputs})
            self._rendering.append(copy)
            try:
                copy.run_long(lambda: copy.call(library.sv_job_render))
            finally:
                self._rendering.remove(copy)

    def check(self) -> None:
        """Reads the shader and its media again, and compiles every pass."""
        with self._warning(self._handle) as handle:
            handle.run_long(lambda: handle.call(library.sv_job_check))

    def info(self) -> dict[str, Any]:
        """The passes, inputs and uniforms, as `shadervid info --json` gives them."""
        with closing(self._handle.copy()) as copy:
            return dict(json.loads(copy.run_long(lambda: known(copy, "info"))))

    @property
    def size(self) -> tuple[int, int]:
        """Width and height."""
        return int(self._fact("width")), int(self._fact("height"))

    @property
    def fps(self) -> Fraction:
        return Fraction(self._fact("fps"))

    @property
    def frames(self) -> int:
        """How many the film has."""
        return int(self._fact("frames"))

    def cancel(self) -> None:
        """From any thread: makes the running call, or else the next frame, raise CANCELLED."""
        for handle in list(self._rendering) or [self._handle]:
            handle.cancel()

    def close(self) -> None:
        """Frees the job now, rather than when it is collected."""
        self._handle.close()

    def __enter__(self) -> "Job":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _repr_png_(self) -> bytes:
        """Frame 0, for a notebook. A copy draws it, so that looking changes no state."""
        with closing(self._handle.copy()) as copy, self._warning(copy):
            return png_of(copy.run_long(lambda: draw(copy, 0, numpy.dtype(numpy.uint8))))

    def _fact(self, name: str) -> str:
        return self._handle.run_long(lambda: known(self._handle, name))

    @contextmanager
    def _warning(self, handle: Handle) -> Iterator[Handle]:
        """Issues the warnings of the calls within, each once, as from the user's line."""
        try:
            yield handle
        finally:
            unsaid, handle.unsaid = handle.unsaid, []
            for each in unsaid:
                if each not in self._said:
                    self._said.append(each)
                    warnings.warn(str(each), ShaderWarning, stacklevel=4)
