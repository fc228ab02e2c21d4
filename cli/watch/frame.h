/* Frames of the preview, and their scaling. */
#pragma once

#include "base/picture.h"
#include "support/strings.h"

/* 8-bit RGBA with straight alpha, top row first. */
typedef struct {
    Size size;
    Builder pixels; /* in `lasting`; empty before the first frame */
} PreviewFrame;

void preview_frame_set(PreviewFrame *frame, Size size, Builder pixels);
/* The largest size of the same shape as `shape` that fits in `room`. */
Size size_to_fit(Size shape, Size room);
/* Averages the frame down to `size`, over a chequerboard, as RGB. */
uint8_t *preview_frame_flatten(Arena *arena, const PreviewFrame *frame, Size size);
