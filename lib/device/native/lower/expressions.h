/* Expressions, worked out from left to right. */
#pragma once

#include "device/native/lower/state.h"

Scalars lower_expression(Lowering *l, const Node *node);
