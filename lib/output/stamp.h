/* The time in the corner of a sheet's cell. */
#pragma once

#include "decode/typeset.h"

/* The characters that a time is written with. They last as long as `arena`. NULL after a failure.
 */
const Typeset *stamp_characters(Arena *arena);

typedef struct {
    Size size;
    uint8_t *coverage; /* a byte a pixel, in packed rows from the top down; for free() */
} Stamp;

bool stamp_draw(Log *log, const Typeset *characters, double seconds, int em, Stamp *stamp);
