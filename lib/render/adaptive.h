/* Adaptive sampling: shade each pixel's centre, then the rest of the grid only where it matters.
 * Every choice is local to a block at fixed coordinates, so bands, tiles and threads change
 * nothing. */
#pragma once

#include "render/studio.h"

typedef struct Adaptive Adaptive;

/* For strips of up to `rows` rows. */
Adaptive *adaptive_open(Studio *studio, int rows);
/* Fills `samples` with the averaged samples of a strip, as wide as the frame, of the bound pass. */
bool shade_adaptively(Adaptive *adaptive, Rect strip, uint8_t *samples);
void adaptive_close(Adaptive *adaptive);
