/* Decoded frames to RGBA. This is not left to swscale, which rounds deep and paletted pixels,
 * clips floats, and gives other values in other versions. */
#pragma once

#include "decode/canvas.h"
#include "decode/decoder.h"

/* Draws the frame as it is stored, at a depth that loses nothing, and notes its orientation. */
bool convert_frame(const Decoder *decoder, const AVFrame *frame, Canvas *canvas);
