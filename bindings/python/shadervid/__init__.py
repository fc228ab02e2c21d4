"""Render GLSL shaders to NumPy arrays, video and pictures, through libshadervid."""

from ._errors import Diagnostic, Error, ShaderWarning, Status
from ._job import Job
from ._library import version as __version__
from ._options import Option, OptionValue, options

__all__ = [
    "Diagnostic",
    "Error",
    "Job",
    "Option",
    "OptionValue",
    "ShaderWarning",
    "Status",
    "__version__",
    "options",
]
