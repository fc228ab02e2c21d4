/* A unit's text for a GL driver, with the rewrites that exist for drivers' sake. */
#pragma once

#include "glsl/glsl.h"

typedef struct {
    GlslText body;
    GlslText hoisted; /* for the vertex stage; no text if nothing was hoisted */
} GlslCode;

/* Whether the driver may reorder arithmetic. Holding it to the written order needs `precise`. */
typedef enum { ORDER_FREE, ORDER_WRITTEN } GlslOrder;

/* Works on a copy of the unit's tree, which is freed before it returns. May reject(). */
GlslCode driver_code(Arena *arena, const GlslUnit *unit, GlslOrder order);
