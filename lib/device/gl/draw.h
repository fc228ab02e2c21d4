/* One draw of one program, in pieces that are short enough for a GPU's watchdog. */
#pragma once

#include "device/gl/state.h"

typedef struct {
    Rect to;             /* on the surface in use */
    int x, y;            /* the pixel of the picture that its bottom left one stands for */
    const float *offset; /* from each pixel's centre; NULL for none */
    Size picture;
} Placement;

/* The program must be current. */
bool draw_rect(GlDevice *d, Program *program, Placement where);

/* Whether a draw may leave pixels untouched. */
static inline bool leaves_gaps(const Pass *pass) {
    return pass->vertex || pass->fragment->cost.discards;
}
