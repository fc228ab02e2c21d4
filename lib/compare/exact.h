/* Outputs that cannot be scored, and so must be equal: lists of hashes, raw bytes, sound, and
 * animated WebP, which FFmpeg does not read. */
#pragma once

#include "options/settings.h"

/* False if the two settings->inputs are of no such kind. Otherwise sets `frames`, and rejects with
 * SV_DIFFERENT unless they are equal. */
bool compare_exactly(Inputs *inputs, const Settings *settings, int64_t *frames);
