/* The built-in functions that take a sampler. */
#pragma once

#include "device/native/lower/state.h"

Scalars call_lookup(const Lowering *l, const Node *node, const Scalars *arguments);
