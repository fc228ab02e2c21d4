/* Materials that repeat without a seam. */
#pragma once

#include "stock/field.h"

/* From LOOK_GRAIN, which draws nothing, to LOOK_STARS. */
void sketch_surface(Arena *arena, Look look, Sketch sketch, uint32_t seed);
