/* The font atlas: 16 by 16 cells, with character 0 at the top left. Red is coverage. Alpha is a
 * half plus the distance to the outline, in cells, and green and blue are its gradient. */
#pragma once

#include "decode/typeset.h"

/* Reads the font, which so becomes one of the job's inputs. */
const Typeset *atlas_typeset(Inputs *inputs);
/* 1024 by 1024, as RGBA. */
void draw_atlas(Arena *arena, const Typeset *typeset, uint8_t *texels);
