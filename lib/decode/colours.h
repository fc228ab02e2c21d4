/* What a decoded frame's values mean, and bringing them to the sRGB that a shader takes. */
#pragma once

#include "decode/decoder.h"
#include "decode/filter.h"
#include "decode/planes.h"

/* The frame's tags, with a player's guess for a matrix, range or chroma position that it lacks. */
ColourTags frame_tags(const Decoder *decoder, const AVFrame *frame);
/* False if its values are full-range RGB or grey, to be taken as they are. */
bool needs_recolouring(const Decoder *decoder, const AVFrame *frame);

/* Starts zeroed. */
typedef struct {
    Planes stored, light, shown;
    Recolourer to_light, to_shown;
    FilterChain tone_map;
} Colours;

/* RGB at a depth of 8 or 16, which lasts until the next call. It may have a column and a row more
 * than the frame. NULL after a failure. */
const Planes *colours_convert(Colours *colours, const Decoder *decoder, const AVFrame *frame,
                              int depth);
void colours_close(Colours *colours);
