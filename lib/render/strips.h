/* Draws the image pass into the caller's bands of rows, strip by strip. */
#pragma once

#include "render/adaptive.h"

enum { BANDS_IN_FLIGHT = 3 };

typedef struct {
    Studio *studio;
    int rows; /* in a strip */
    Adaptive *adaptive;
    uint8_t *staging; /* a strip of samples, where they cannot go straight to the band */
    KeptFrame kept;
    Picture flights[BANDS_IN_FLIGHT];
    int64_t drawn, collected;
    double pixels_made;
} Strips;

Strips strips_start(Studio *studio);
/* The image pass must be bound. These two are renderer_draw() and renderer_collect(). */
bool strips_draw(Strips *strips, Revision reading, const Picture *band, int first_row);
bool strips_collect(Strips *strips);
void strips_end(Strips *strips);
