/* How far a picture or a film is from its reference. */
#pragma once

#include "options/settings.h"

typedef struct {
    int64_t frames;
    bool is_scored; /* every frame was compared, so the next two are known */
    int64_t worst_frame;
    double psnr; /* of the worst frame; infinite if all are equal */
} Comparison;

/* Compares the two settings->inputs, and writes settings->diff. Rejects with SV_DIFFERENT if their
 * sizes or lengths differ or the PSNR is too low; `result` then holds what was found. */
void compare_media(Arena *arena, const Settings *settings, Comparison *result);
