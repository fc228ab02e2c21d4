/* Expressions, worked out from left to right. */
#pragma once

#include "device/native/lower/state.h"

Scalars lower_expression(Lowering *l, const Node *node);
/* What a NODE_IF, a NODE_CHOICE or a NODE_SWITCH goes by. */
Instr *lower_condition(Lowering *l, const Node *branch);
