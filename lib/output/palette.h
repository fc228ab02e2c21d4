/* One palette for a whole clip, made from a fixed number of its pixels, and frames mapped to it.
 * Frames are AV_PIX_FMT_RGB32. */
#pragma once

#include "output/plan.h"

typedef struct Palette Palette;
typedef bool FrameTaker(void *context, AVFrame *frame);

Palette *palette_open(const Target *target);
/* To be called with each of the clip's frames in turn. */
void palette_sample(Palette *palette, const AVFrame *frame);
bool palette_choose(Palette *palette);
/* Takes the frame's contents, and gives `take` the mapped frames in order. NULL is the end. */
bool palette_map(Palette *palette, AVFrame *frame, FrameTaker *take, void *context);
/* Accepts NULL. */
void palette_close(Palette *palette);
