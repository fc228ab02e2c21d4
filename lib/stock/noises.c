#include "stock/noises.h"

#include "stock/field.h"

/* The sides of all these are powers of two. */
static int index_at(int side, int x, int y) { return (y & (side - 1)) * side + (x & (side - 1)); }

static void draw_white(int count, uint32_t seed, uint8_t *texels) {
    for (int i = 0; i < count; i++) {
        const uint32_t bits = scramble(seed, (uint32_t)i);
        for (int c = 0; c < 4; c++) texels[4 * i + c] = (uint8_t)(bits >> 8 * c);
    }
}

/* The channel after `from` becomes a copy of it, moved right and down. */
static void repeat_channel(uint8_t *texels, int side, int from, int right, int down) {
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            texels[4 * index_at(side, x, y) + from + 1] =
                texels[4 * index_at(side, x - right, y - down) + from];
}

enum { DETAIL_RANGE = 12 * UINT8_MAX, DETAILS = 2 * DETAIL_RANGE + 1 };

/* Takes the local mean from each texel, and spreads what is left evenly over the levels again. */
static void whittle(uint8_t *plane, int side, uint16_t *details) {
    int tally[DETAILS] = {0};
    for (int y = 0; y < side; y++) {
        const uint8_t *above = plane + index_at(side, 0, y - 1),
                      *row = plane + index_at(side, 0, y),
                      *below = plane + index_at(side, 0, y + 1);
        for (int x = 0; x < side; x++) {
            const int left = (x - 1) & (side - 1), right = (x + 1) & (side - 1);
            const int detail = DETAIL_RANGE + 12 * row[x] -
                               2 * (above[x] + below[x] + row[left] + row[right]) - above[left] -
                               above[right] - below[left] - below[right];
            details[y * side + x] = (uint16_t)detail;
            tally[detail]++;
        }
    }
    const int count = side * side;
    uint8_t levels[DETAILS];
    for (int i = 0, lower = 0; i < DETAILS; lower += tally[i++])
        levels[i] = (uint8_t)MIN(256.0 * (lower + tally[i] / 2.0) / count, UINT8_MAX);
    for (int i = 0; i < count; i++) plane[i] = levels[details[i]];
}

/* Void-and-cluster is better, but takes minutes at this size. */
static void turn_blue(Arena *arena, uint8_t *texels, int side) {
    const int count = side * side;
    uint8_t *plane = NEW_ARRAY(arena, uint8_t, count);
    uint16_t *details = NEW_ARRAY(arena, uint16_t, count);
    for (int c = 0; c < 4; c++) {
        for (int i = 0; i < count; i++) plane[i] = texels[4 * i + c];
        for (int round = 0; round < 3; round++) whittle(plane, side, details);
        for (int i = 0; i < count; i++) texels[4 * i + c] = plane[i];
    }
}

static void draw_bayer(uint8_t *texels) {
    for (int i = 0; i < 64; i++) {
        const int y = i / 8, mixed = i % 8 ^ y;
        int rank = 0;
        for (int bit = 0; bit < 3; bit++)
            rank = rank << 2 | (mixed >> bit & 1) << 1 | (y >> bit & 1);
        memset(texels + (ptrdiff_t)4 * i, rank * UINT8_MAX / 63, 4);
    }
}

void draw_noise(Arena *arena, const Stock *stock, uint32_t seed, uint8_t *texels) {
    const int side = stock->size.width;
    draw_white(side * side * stock_layers(stock), seed, texels);
    if (stock->look == LOOK_SLICED_NOISE) {
        repeat_channel(texels, side, 0, 37, 17);
        repeat_channel(texels, side, 2, 37, 17);
    }
    if (stock->look == LOOK_STEPPED_NOISE) repeat_channel(texels, side, 2, -1, 0);
    if (stock->look == LOOK_BLUE_NOISE) turn_blue(arena, texels, side);
    if (stock->look == LOOK_BAYER) draw_bayer(texels);
}
