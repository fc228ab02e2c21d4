/* The working state of adaptive sampling. adaptive.c chooses, and refine.c shades. */
#pragma once

#include "render/edges.h"

/* Samples are drawn in layers, each a block high, stacked on one surface and read back together. */
enum { LAYER_WIDTH = 8 * BLOCK, LAYER_PIXELS = LAYER_WIDTH * BLOCK, MOST_LAYERS = 8, CORNERS = 4 };

/* A pixel that is being refined. */
typedef struct {
    uint16_t x, y;
    bool audit;
} Item;

struct Refiner {
    Surface layers;
    GLuint places_texture;
    float *places;           /* a layer of coordinates */
    uint8_t *shaded;         /* the layers, read back */
    float *sums;             /* for each pixel of a layer */
    float (*corner_sums)[4]; /* for each item */
    Item *items;
    int item_count;

    uint8_t *strip; /* the strip's samples, from its first row; centres until they are refined */
    int first_row;
    uint8_t *centres; /* of the strip and its apron */
    uint8_t *bytes;   /* float centres, as edges.c wants them */
    bool *full;       /* for each block of the strip, row by row: it takes the full grid */
    int blocks_across;
};

static inline uint8_t *strip_pixel(const Renderer *r, int x, int y) {
    const Refiner *f = r->refiner;
    return f->strip + ((ptrdiff_t)(y - f->first_row) * r->scene->size.width + x) *
                          (ptrdiff_t)pixel_size(r->sampler.type);
}

static inline bool *block_is_full(const Refiner *f, int x, int y) {
    return &f->full[(y - f->first_row) / BLOCK * f->blocks_across + x / BLOCK];
}

/* Refines the items and empties the list. A failed audit sends its block to the full grid. */
bool refine_items(Renderer *r);
/* Gives a run of blocks, at most a layer wide, the full grid. `centres` starts at its corner. */
bool refine_blocks(Renderer *r, Rect run, const uint8_t *centres);
