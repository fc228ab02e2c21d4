/* One palette for a whole clip, made from a fixed number of its pixels, and frames mapped to it.
 * Frames are AV_PIX_FMT_RGB32. */
#pragma once

#include "base/log.h"

#include <libavutil/frame.h>

enum { MOST_COLOURS = 255, FULL_DITHER = 256 };

typedef struct {
    int colours;
    bool is_refined; /* more time goes into choosing them, and into the dither */
    int dither;      /* from 0 to FULL_DITHER */
    int tolerance;   /* as lzw_loss_apply() takes it; 0 for none */
} PaletteStyle;

typedef struct Palette Palette;

/* `name` is the output's, for messages. */
Palette *palette_open(Log *log, const char *name);
/* To be called with each of the clip's `frames` in turn. */
void palette_sample(Palette *palette, const AVFrame *frame, int64_t frames);
/* Starts the clip, which may be mapped many times, in any style and at any size. */
bool palette_choose(Palette *palette, PaletteStyle style);
/* The frame as AV_PIX_FMT_PAL8, which lasts until the next call. */
AVFrame *palette_map(Palette *palette, const AVFrame *frame);
/* Accepts NULL. */
void palette_close(Palette *palette);
