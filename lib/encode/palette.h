/* One palette for a whole clip, made from a fixed number of its pixels, and frames mapped to it.
 * Frames are AV_PIX_FMT_RGB32. */
#pragma once

#include "output/plan.h"

typedef struct Palette Palette;

Palette *palette_open(const Destination *target);
/* To be called with each of the clip's frames in turn. */
void palette_sample(Palette *palette, const AVFrame *frame);
bool palette_choose(Palette *palette);
/* The frame as AV_PIX_FMT_PAL8, which lasts until the next call. */
AVFrame *palette_map(Palette *palette, const AVFrame *frame);
/* Accepts NULL. */
void palette_close(Palette *palette);
