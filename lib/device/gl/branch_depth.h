/* llvmpipe keeps its masks on a stack of fixed size, and silently ignores branches beyond it. */
#pragma once

#include "glsl/glsl.h"

enum { DEEPEST_BRANCH = 80 };

/* How deeply the unit's branches nest, once Mesa has made an `else` of all that follows a jump. */
int branch_depth(Arena *arena, const GlslUnit *unit);
