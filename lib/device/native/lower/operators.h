/* Operators, conversions and constructors, on values that are already worked out. */
#pragma once

#include "device/native/lower/state.h"

Instr *convert_scalar(const Lowering *l, Instr *value, BaseType from, BaseType to);
Scalars convert_scalars(const Lowering *l, Scalars value, BaseType from, BaseType to);
/* One component of a op b. Not for && and ||. */
Instr *binary_scalar(const Lowering *l, Operator op, BaseType base, Instr *a, Instr *b);
Instr *dot_product(Ir *ir, Instr *const *a, Instr *const *b, int count);

Scalars apply_unary(const Lowering *l, const Node *node, Scalars a);
Scalars apply_binary(const Lowering *l, const Node *node, Scalars a, Scalars b);
Scalars construct(const Lowering *l, const Node *node, const Scalars *arguments);
