/* One palette for a whole clip, made from a fixed number of its pixels, and frames mapped to it.
 * Frames are AV_PIX_FMT_RGB32. */
#pragma once

#include "base/log.h"

#include <libavutil/frame.h>

typedef struct Palette Palette;

/* `name` is the output's, for messages, and `frames` is the length of the clip. */
Palette *palette_open(Log *log, const char *name, int64_t frames, bool dither);
/* To be called with each of the clip's frames in turn. */
void palette_sample(Palette *palette, const AVFrame *frame);
bool palette_choose(Palette *palette);
/* The frame as AV_PIX_FMT_PAL8, which lasts until the next call. */
AVFrame *palette_map(Palette *palette, const AVFrame *frame);
/* Accepts NULL. */
void palette_close(Palette *palette);
