#include "stock/field.h"

#include <math.h>

Field field_new(Arena *arena, int width, int height) {
    return (Field){width, height,
                   arena_alloc(arena, sizeof(float) * (size_t)width * (size_t)height)};
}

static int wrapped(int place, int length) {
    return place >= 0 && place < length ? place : (place % length + length) % length;
}

float *field_at(Field field, int x, int y) {
    return &field.at[wrapped(y, field.height) * field.width + wrapped(x, field.width)];
}

void field_standardise(Field field) {
    const int count = field.width * field.height;
    double sum = 0, squares = 0;
    for (int i = 0; i < count; i++) {
        sum += field.at[i];
        squares += (double)field.at[i] * field.at[i];
    }
    const double mean = sum / count, variance = squares / count - mean * mean;
    const float scale = variance > 1e-12 ? (float)(1 / sqrt(variance)) : 0;
    for (int i = 0; i < count; i++) field.at[i] = (field.at[i] - (float)mean) * scale;
}

/* Cutting corners again and again tends to a quadratic spline, so no grid shows. */
static Field widened(Arena *arena, Field from, int width) {
    if (width == from.width) return from;
    const Field to = field_new(arena, width, from.height);
    for (int y = 0; y < to.height; y++) {
        const float *row = field_at(from, 0, y);
        for (int x = 0; x < width; x++)
            to.at[y * width + x] =
                0.75F * row[x / 2] + 0.25F * row[wrapped(x / 2 + (x & 1) * 2 - 1, from.width)];
    }
    return to;
}

static Field heightened(Arena *arena, Field from, int height) {
    if (height == from.height) return from;
    const Field to = field_new(arena, from.width, height);
    for (int y = 0; y < height; y++) {
        const float *near = field_at(from, 0, y / 2),
                    *far = field_at(from, 0, y / 2 + (y & 1) * 2 - 1);
        for (int x = 0; x < to.width; x++)
            to.at[y * to.width + x] = 0.75F * near[x] + 0.25F * far[x];
    }
    return to;
}

static int halved(int length, int times) { return ((length - 1) >> MAX(times, 0)) + 1; }

static Size octave_size(Size size, const Grain *grain, int octave) {
    return (Size){halved(size.width, octave + MIN(grain->stretch, 0)),
                  halved(size.height, octave - MAX(grain->stretch, 0))};
}

Field field_of_grain(Arena *arena, Size size, const Grain *grain, uint32_t seed) {
    const Size coarsest = octave_size(size, grain, GRAIN_OCTAVES - 1);
    Field sum = field_new(arena, coarsest.width, coarsest.height);
    for (int octave = GRAIN_OCTAVES - 1; octave >= 0; octave--) {
        const Size own = octave_size(size, grain, octave);
        sum = heightened(arena, widened(arena, sum, own.width), own.height);
        const float weight = grain->octaves[octave];
        const uint32_t salt = scramble(seed, (uint32_t)octave);
        for (int i = 0; weight > 0 && i < own.width * own.height; i++)
            sum.at[i] += weight * 2 * sqrtf(3) * (chance(salt, (uint32_t)i) - 0.5F);
    }
    return sum;
}
