/* Which functions and globals are in use. */
#pragma once

#include "glsl/syntax/tree.h"

typedef struct {
    bool *symbols, *functions; /* by id */
} Reach;

/* What running the shader can come to. */
Reach reach_when_run(Arena *arena, const Tree *tree);
/* That, and all of the user's code with what it uses, so that a compiler checks it. */
Reach reach_when_printed(Arena *arena, const Tree *tree);
