/* One pixel's four channels as a vector. Bytes keep their scale of 0 to 255. */
#pragma once

#include "base/util.h"

typedef float Color __attribute__((vector_size(16)));
typedef int32_t ColorBits __attribute__((vector_size(16)));

static inline Color color_of_bytes(const uint8_t *pixel) {
    return __builtin_convertvector(((ColorBits){pixel[0], pixel[1], pixel[2], pixel[3]}), Color);
}

static inline Color color_of_floats(const void *pixel) {
    Color color;
    memcpy(&color, pixel, sizeof color);
    return color;
}
