/* The Interactive Shader Format, versions 1 and 2: a JSON header in a comment, then GLSL. */
#pragma once

#include "dialect/dialect.h"

extern const Dialect isf_dialect;
