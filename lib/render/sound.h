/* The sound pass: one stereo sample for each pixel of a block. */
#pragma once

#include "render/inputs.h"

/* The block that was shaded last. */
typedef struct {
    float *pixels; /* for free() */
    int64_t first;
} SoundBlock;

bool shade_sound(Feeder *feeder, SoundBlock *block, int64_t first, int count, float *stereo);
