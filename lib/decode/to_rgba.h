/* Decoded frames to RGBA with square pixels. RGB is not left to swscale, which rounds deep and
 * paletted pixels, clips floats, and gives other values in other versions. */
#pragma once

#include "decode/canvas.h"
#include "decode/colours.h"

/* What is kept from one frame to the next. Starts zeroed. */
typedef struct {
    FilterChain stretch;
    Colours colours;
} Painter;

/* Draws the frame unturned, at a depth that loses nothing, and notes its orientation. */
bool paint_frame(Painter *painter, const Decoder *decoder, const AVFrame *frame, Canvas *canvas);
void painter_close(Painter *painter);
