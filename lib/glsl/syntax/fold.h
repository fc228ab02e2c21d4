/* The values of constant expressions. */
#pragma once

#include "glsl/syntax/tree.h"

/* The value of a typed, constant node, from those of its children. NULL if it has none. */
const double *fold(Arena *arena, const Node *node);
