/* A plane of numbers that repeats, and noise to fill it with. */
#pragma once

#include "base/arena.h"
#include "stock/catalogue.h"

typedef struct {
    int width, height;
    float *at; /* in rows from the top down */
} Field;

/* What a look draws, on any scale: how light each texel is, and how far it leans to the tint. */
typedef struct {
    Field light, tint;
} Sketch;

Field field_new(Arena *arena, int width, int height);
/* Any coordinates: they wrap. */
float *field_at(Field field, int x, int y);
/* Gives it a mean of 0 and a standard deviation of 1. A flat one becomes 0. */
void field_standardise(Field field);
/* Octaves of noise, which repeat if the sides are powers of two. */
Field field_of_grain(Arena *arena, Size size, const Grain *grain, uint32_t seed);

static inline uint32_t scramble(uint32_t seed, uint32_t index) {
    uint32_t h = seed * 0x9e3779b1U + index;
    for (int round = 0; round < 3; round++) h = (h ^ h >> 15) * 0x2c1b3c6dU + 0x7f4a7c15U;
    return h ^ h >> 16;
}

/* From 0 up to 1. */
static inline float chance(uint32_t seed, uint32_t index) {
    return (float)(scramble(seed, index) >> 8) / (1 << 24);
}

static inline uint8_t nearest_level(float level) { return (uint8_t)(CLAMP(level, 0, 255) + 0.5F); }
