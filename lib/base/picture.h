/* Pixels in memory: RGBA in display values, with straight alpha. */
#pragma once

#include "base/util.h"

typedef struct {
    int width, height;
} Size;

typedef enum { PIXELS_U8, PIXELS_U16, PIXELS_F32 } PixelType;

typedef struct {
    int width, height;
    PixelType type;
    uint8_t *top;     /* the top row */
    ptrdiff_t stride; /* bytes to the row below; negative for rows in GL's order */
} Picture;

static inline size_t pixel_size(PixelType type) { return (size_t)4 << type; }

/* Between two runs of pixels. Each size is a constant, so that no function is called. */
static inline void copy_pixel(uint8_t *to, size_t at, const uint8_t *from, size_t index,
                              PixelType type) {
    if (type == PIXELS_U8)
        memcpy(to + 4 * at, from + 4 * index, 4);
    else if (type == PIXELS_U16)
        memcpy(to + 8 * at, from + 8 * index, 8);
    else
        memcpy(to + 16 * at, from + 16 * index, 16);
}

static inline uint8_t *picture_row(const Picture *picture, int row_from_top) {
    return picture->top + picture->stride * row_from_top;
}

/* A picture over packed rows that run from the bottom up, as GL reads them back. */
static inline Picture picture_bottom_up(uint8_t *memory, int width, int height, PixelType type) {
    const ptrdiff_t row = (ptrdiff_t)pixel_size(type) * width;
    return (Picture){width, height, type, memory + row * (height - 1), -row};
}
