/* x264 refuses a preset, a tune or a profile on stderr, past any log. So they are judged here. */
#pragma once

#include "encode/setup.h"

#define X26X_PRESETS "ultrafast|superfast|veryfast|faster|fast|medium|slow|slower|veryslow|placebo"

/* Rejects what x264 would. Does nothing for another encoder. */
void x264_check_options(Arena *arena, const EncoderSetup *setup);
