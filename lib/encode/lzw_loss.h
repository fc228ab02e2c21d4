/* Lossy GIF. Pixels are changed a little, to those that FFmpeg's encoder codes most briefly: the
 * ones that stand there already, or that go on with a string that its LZW has met. */
#pragma once

#include "base/log.h"

#include <libavutil/frame.h>

enum { CLEAR_INDEX = AVPALETTE_COUNT - 1 };

static inline int channel(uint32_t colour, int index) { return (int)(colour >> 8 * index & 255); }

/* The sum of the squares of the channels' differences. */
static inline int colour_distance(uint32_t a, uint32_t b) {
    int distance = 0;
    for (int c = 0; c < 3; c++)
        distance += (channel(a, c) - channel(b, c)) * (channel(a, c) - channel(b, c));
    return distance;
}

typedef struct LzwLoss LzwLoss;

LzwLoss *lzw_loss_open(Log *log);
/* To be called with each of a clip's frames in turn. `mapped` is `source` in a palette, and no
 * pixel's distance from its source grows by more than `tolerance`. */
bool lzw_loss_apply(LzwLoss *loss, const AVFrame *source, AVFrame *mapped, int tolerance);
/* Accepts NULL. */
void lzw_loss_close(LzwLoss *loss);
