#include "render/edges.h"

/* In 8-bit levels, in any channel. */
enum { EDGE_BEND = 8, SPECK_HEIGHT = 24 };
enum { SPECKS_ALLOWED = 1, AUDIT_PERIOD = 64 };
/* Past this share of marked pixels, packing them costs more than it saves. */
#define CROWDED 0.7

/* What a channel does. A speck stands out from its neighbours across and up, so it is steep. */
enum {
    BENDS = 1,
    IS_STEEP = 2,
    ANY_BENDS = BENDS * 0x01010101,
    ANY_IS_STEEP = IS_STEEP * 0x01010101
};

/* Written for the vectoriser. */
static inline void find_bends(const uint8_t *restrict row, ptrdiff_t stride, int count,
                              uint8_t *restrict bends) {
    for (int i = 0; i < count; i++) {
        const uint8_t own = row[i], left = row[i - 4], right = row[i + 4];
        const uint8_t below = row[i - stride], above = row[i + stride];
        const int16_t twice = (int16_t)(2 * own - EDGE_BEND);
        const uint16_t across = (uint16_t)(left + right - twice),
                       up = (uint16_t)(below + above - twice);
        const uint8_t high = MAX(MAX(left, right), MAX(below, above));
        const uint8_t low = MIN(MIN(left, right), MIN(below, above));
        const uint8_t outside = (uint8_t)((MAX(own, high) - high) | (low - MIN(own, low)));
        bends[i] = (uint8_t)(((across > 2 * EDGE_BEND) | (up > 2 * EDGE_BEND)) * BENDS |
                             (outside > SPECK_HEIGHT) * IS_STEEP);
    }
}

/* A pixel far outside the range of its eight neighbours betrays detail smaller than a pixel, most
 * of which the centres will have missed. */
static bool is_speck(const uint8_t *pixel, ptrdiff_t stride) {
    const ptrdiff_t around[] = {-4,          4,           -stride,    stride,
                                -stride - 4, -stride + 4, stride - 4, stride + 4};
    uint8_t low[4] = {255, 255, 255, 255}, high[4] = {0};
    for (int n = 0; n < COUNT(around); n++)
        for (int c = 0; c < 4; c++) {
            low[c] = MIN(low[c], pixel[around[n] + c]);
            high[c] = MAX(high[c], pixel[around[n] + c]);
        }
    for (int c = 0; c < 4; c++) {
        const int outside = MAX(pixel[c] - high[c], low[c] - pixel[c]);
        if (outside > SPECK_HEIGHT && outside > 2 * (high[c] - low[c])) return true;
    }
    return false;
}

/* Returns the number of specks. Pixels on the frame's border lack a neighbour, and are marked. */
FOR_EACH_CPU static int mark_row(const uint8_t *row, Size frame, Rect block, int y,
                                 uint8_t *marks) {
    const ptrdiff_t stride = (ptrdiff_t)frame.width * 4;
    const int first = block.x == 0, end = block.width - (block.x + block.width == frame.width);
    memset(marks, MARK_EDGE, (size_t)block.width);
    if (y == 0 || y == frame.height - 1 || end <= first) return 0;
    uint32_t bends[BLOCK] = {0};
    find_bends(row + 4 * (block.x + first), stride, 4 * (end - first), (uint8_t *)(bends + first));
    uint32_t any = 0;
    for (int x = first; x < end; x++) {
        marks[x] = (bends[x] & ANY_BENDS) != 0;
        any |= bends[x];
    }
    int specks = 0;
    for (int x = first; any & ANY_IS_STEEP && x < end; x++)
        if (bends[x] & ANY_IS_STEEP) specks += is_speck(row + 4 * (block.x + x), stride);
    return specks;
}

static void widen_to_quads(uint8_t marks[BLOCK][BLOCK]) {
    for (int y = 0; y < BLOCK; y += 2)
        for (int x = 0; x < BLOCK; x += 2)
            marks[y][x] = marks[y][x + 1] = marks[y + 1][x] = marks[y + 1][x + 1] =
                marks[y][x] | marks[y][x + 1] | marks[y + 1][x] | marks[y + 1][x + 1];
}

/* The audit refines a thin lattice of other quads, to catch what the rules above cannot see. */
static void mark_audits(Rect block, uint8_t marks[BLOCK][BLOCK]) {
    for (int y = 0; y < block.height; y++) {
        const int quad = (AUDIT_PERIOD - 19 * (y / 2) % AUDIT_PERIOD) % AUDIT_PERIOD;
        for (int x = 2 * quad; x < MIN(2 * quad + 2, block.width); x++)
            if (!marks[y][x]) marks[y][x] = MARK_AUDIT;
    }
}

FOR_EACH_CPU bool mark_block(const uint8_t *bottom_row, Size frame, Rect block, bool in_quads,
                             uint8_t marks[BLOCK][BLOCK]) {
    memset(marks, MARK_NONE, (size_t)BLOCK * BLOCK);
    int specks = 0;
    for (int y = 0; y < block.height; y++) {
        specks += mark_row(bottom_row + (ptrdiff_t)y * frame.width * 4, frame, block, block.y + y,
                           marks[y]);
        if (specks > SPECKS_ALLOWED) return false;
    }
    if (in_quads) widen_to_quads(marks);
    int marked = 0;
    for (int y = 0; y < block.height; y++)
        for (int x = 0; x < BLOCK; x++) marked += marks[y][x];
    mark_audits(block, marks);
    return marked <= CROWDED * block.width * block.height;
}
