/* Shades the rest of the grid, for a list of pixels or for whole blocks.
 *
 * A listed pixel gets the grid's corners first: a straight edge through the grid must part them.
 * Only if they disagree with the centre does it get the rest. */
#pragma once

#include "base/color.h"
#include "render/leads.h"
#include "render/studio.h"

/* Rows of the frame that are being refined. */
typedef struct {
    Rect rect;
    uint8_t *samples;       /* centres, until they are refined */
    const uint8_t *centres; /* as they were; the rows beyond the strip are there too */
    bool *full;             /* for each block, row by row: it takes the full grid */
} Strip;

/* One worker's list of pixels, with room for a batch of the device's. */
typedef struct {
    Studio *studio;
    const Strip *strip;
    int worker;
    Pixel *pixels;
    bool *audited;
    int count;
    uint8_t *layers;
    Color *sums, *corner_sums;
    Leads *leads; /* NULL unless they are followed */
} Refiner;

/* The log says if memory ran out. */
void refiner_open(Refiner *refiner, Studio *studio, const Strip *strip, int worker);
void refiner_close(Refiner *refiner);
/* Refines the listed pixels and empties the list. A failed audit sends its block to the full grid.
 */
bool refine_listed(Refiner *refiner);
/* Gives a run of blocks in one row the full grid. Unless the plan is fused, it must fit a batch. */
bool refine_blocks(Refiner *refiner, Rect run);

static inline bool *block_is_full(const Strip *strip, int x, int y) {
    const int across = (strip->rect.width + BLOCK - 1) / BLOCK;
    return &strip->full[(y - strip->rect.y) / BLOCK * across + x / BLOCK];
}
