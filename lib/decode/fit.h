/* Scales pictures into a box of another shape, with zimg. */
#pragma once

#include "decode/canvas.h"
#include "options/settings.h"

typedef struct Fitter Fitter;

/* For pictures of one size. */
Fitter *fitter_open(Log *log, Fit fit, Size box);
/* The result has the box's size and the picture's type, and lasts until the next call. What the
 * picture leaves uncovered is clear. NULL on failure. */
const Picture *fitter_run(Fitter *fitter, const Picture *picture);
/* Accepts NULL. */
void fitter_close(Fitter *fitter);
