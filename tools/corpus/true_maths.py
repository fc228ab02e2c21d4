"""Mends SwiftShader's errors in a program, to show which differences are the browser's own.

Its sin() is off by up to 2e-4, where a GPU's is within about 1e-6. Its logarithms ignore the sign,
log2(0.) is -127, which pow() inherits, and its tanh() overflows to NaN.
"""
import re
from dataclasses import replace

from shaders import COMMENT, TOY_HEADER, WebProgram

# The sines are Taylor series over a quarter turn each way, after taking off whole half turns in
# three parts.
FUNCTIONS = """
#define CORPUS_ALL(T) \\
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
    T corpusTan(T a) { return corpusSin(a) / corpusCos(a); } \\
    T corpusTanh(T a) { return tanh(clamp(a, -10., 10.)); } \\
    T corpusLog2(T a) { return log2(a) + (1. - 1. / sqrt(sign(a))); } \\
    T corpusLog(T a) { return log(a) + (1. - 1. / sqrt(sign(a))); } \\
    T corpusPow(T a, T b) { return pow(a, b) * max(abs(sign(a)), step(b, T(0))); }
CORPUS_ALL(float) CORPUS_ALL(vec2) CORPUS_ALL(vec3) CORPUS_ALL(vec4)
"""
CALL = re.compile(r"\b(sin|cos|tan|tanh|log2|log|pow)(?=\s*\()")
PIECE = re.compile(rf"{COMMENT.pattern}|#[^\n]*|\bconst\b[^;{{]*;|[{{}}]|{CALL.pattern}", re.S)


def mended(source: str) -> str:
    """Constants and globals are left alone: they may call built-in functions only."""
    depth = 0

    def rename(piece: re.Match[str]) -> str:
        nonlocal depth
        text = piece[0]
        depth += (text == "{") - (text == "}")
        if text.startswith("#") or (piece[1] and depth):
            return re.sub(piece[1] or CALL, lambda name: "corpus" + name[0].capitalize(), text)
        return text

    if not source.startswith(TOY_HEADER):
        return source
    return TOY_HEADER + FUNCTIONS + PIECE.sub(rename, source.removeprefix(TOY_HEADER))


def with_true_maths(program: WebProgram) -> WebProgram:
    return replace(program, sources=tuple(map(mended, program.sources)))
