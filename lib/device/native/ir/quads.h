/* Marks the values that a derivative is taken of.
 *
 * A pixel that is idle in a branch still computes, and its neighbours may read the result. That is
 * the same on every gang, except for a load and for the result of a divergent block. Those are zero
 * in an idle pixel, and compiled code sees to it where they are marked. */
#pragma once

#include "device/native/ir/ir.h"

void mark_quad_sources(Arena *arena, Kernel *kernel);
