/* From the shader's values, which are sRGB, to an output's transfer and primaries. */
#pragma once

#include "decode/planes.h"

/* Starts zeroed. */
typedef struct {
    Planes shaded, converted; /* a row of each */
    Recolourer recolourer;
} TransferState;

/* Whether pixels with these tags are other than the shader's own. */
bool transfer_changes_pixels(ColourTags tags);
/* Converts a row of float RGBA in place. Linear light comes out premultiplied. */
bool transfer_row(Log *log, TransferState *state, ColourTags tags, float *rgba, int width);
void transfer_close(TransferState *state);
