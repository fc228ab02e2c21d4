/* Calls of built-in functions. */
#pragma once

#include "device/native/lower/state.h"

/* An `out` argument comes with room for its scalars, and gets them. */
Scalars call_builtin(const Lowering *l, const Node *node, const Scalars *arguments);
