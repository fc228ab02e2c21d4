/* The built-in functions of whole vectors and matrices. */
#pragma once

#include "device/native/lower/state.h"

/* No scalars, if the function is not one of them. */
Scalars call_geometric(const Lowering *l, const Node *node, const Scalars *arguments);
