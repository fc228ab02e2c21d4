/* Frames of the preview, and their scaling. */
#pragma once

#include "support/strings.h"

#include <stdint.h>

typedef struct {
    int width, height;
} Size;

/* 8-bit RGBA with straight alpha, top row first. */
typedef struct {
    Size size;
    Buffer pixels; /* empty if there is no picture */
} PreviewFrame;

/* The largest size of the same shape as `shape` that fits in `room`. */
Size size_to_fit(Size shape, Size room);
/* Averages the picture down to `size`, over a chequerboard, as RGB. The caller frees it. */
uint8_t *picture_flatten(const PreviewFrame *picture, Size size);
