/* Surroundings, as a cube map or as a photograph. Light comes from where it does in the original.
 */
#pragma once

#include "stock/field.h"

/* From LOOK_STREET to LOOK_FOREST. A cube's faces lie one below another. */
void sketch_place(Arena *arena, const Stock *stock, Sketch sketch);
