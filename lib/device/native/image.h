/* An image in plain memory, laid out as ImageView says. It ends with a texel of zeros. */
#pragma once

#include "device/device.h"
#include "device/native/ir/memory.h"

typedef struct {
    Shape shape;
    Extent extent;
    bool floats, mipmapped;
} ImageLayout;

typedef struct {
    ImageLayout layout;
    uint8_t *texels; /* for free() */
    ImageView view;
} Image;

/* A level's slices, or one face of it. */
typedef struct {
    uint8_t *first; /* the texel at (0, 0, 0) */
    Extent extent;
    ptrdiff_t texel, row, slice; /* steps, in bytes */
} ImageLevel;

/* Gives it this layout, and zeros if that is a change. */
bool image_make(Log *log, Image *image, ImageLayout layout);
void image_clear(const Image *image);
/* An image that has once had deep texels keeps floats. */
bool image_fill(Log *log, Image *image, const Upload *upload);
ImageLevel image_level(const Image *image, int level, int face);
/* What an unbound sampler reads: one texel of opaque black. */
ImageView unbound_view(void);

static inline uint8_t *texel_at(const ImageLevel *level, int x, int y, int z) {
    return level->first + x * level->texel + y * level->row + z * level->slice;
}
static inline int image_faces(const Image *image) { return shape_faces(image->layout.shape); }
