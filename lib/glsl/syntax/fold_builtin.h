/* The values of built-in functions of constants, by the formulas of the GLSL specification. */
#pragma once

#include "glsl/syntax/tree.h"

/* The arguments have values, and `out` is zeroed. The results are not yet rounded to the type. */
bool fold_builtin(const Node *call, double *out);
