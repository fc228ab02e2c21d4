/* Textures that shaders use as random numbers and as thresholds. */
#pragma once

#include "base/arena.h"
#include "stock/catalogue.h"

/* From LOOK_NOISE to LOOK_BAYER, as RGBA. */
void draw_noise(Arena *arena, const Stock *stock, uint32_t seed, uint8_t *texels);
