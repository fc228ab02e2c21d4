/* Rows of pixels, from one type to another. */
#pragma once

#include "base/picture.h"

/* What to add before rounding down: a half, or with dither a threshold between 0 and 1. The
 * thresholds step by two irrational fractions, so every row and column holds an even spread. */
static inline float rounding_at(bool dither, int x, int y) {
    const uint32_t phase = (uint32_t)x * 0xC13FA9A9u + (uint32_t)y * 0x91E10DA5u;
    return dither ? ((float)(int)(phase >> 24) + 0.5f) / 256 : 0.5f;
}

/* A row as floats from 0 to 1. */
void row_to_unit_floats(const Picture *picture, int row, float *rgba);

/* A row with `depth` bits a channel: 8, 16 (in the machine's byte order) or 32 (float). The
 * picture is float, or has that depth already. `y` is the row's place in the whole frame. The
 * result is the picture's own row, or `scratch`. */
const uint8_t *row_at_depth(const Picture *picture, int row, int y, int depth, bool dither,
                            uint8_t *scratch);

/* Copies `from` to `to`, giving clear pixels the colour of the visible ones nearby. `distance` is
 * working space of a byte a pixel. */
void bleed_colour(const Picture *from, const Picture *to, uint8_t *distance);
