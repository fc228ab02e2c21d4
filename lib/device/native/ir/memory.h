/* The memory that a kernel runs in, whether compiled or interpreted. */
#pragma once

#include "device/native/ir/ops.h"
#include "shadervid.h"

enum { MOST_LEVELS = 16, LARGEST_GANG = 64 };

typedef enum {
    FACT_WIDTH,
    FACT_HEIGHT,
    FACT_DEPTH,
    FACT_LEVELS,
    FACT_LEVEL_START, /* the first texel of each level */
    FACT_COUNT = FACT_LEVEL_START + MOST_LEVELS
} ImageFact;

/* A level is rows, then slices. A cube map's is six faces, each with a border of its neighbours'
 * texels. */
typedef struct {
    const void *texels;
    uint32_t last; /* the highest index, which is below 2^31, or 2^29 if they are floats */
    uint32_t facts[FACT_COUNT];
} ImageView;

/* A gang's work area is planes, each with a word for each pixel. Every four pixels are a quad: two
 * of an even row, then the two above them. */
typedef enum {
    PLANE_ARGUMENTS, /* two planes' room for the GangArguments, one word each */
    PLANE_X = 2,
    PLANE_Y,
    PLANE_COLOR, /* four of them: the sum of the samples so far */
    PLANE_BYTES = PLANE_COLOR + 4,
    PLANE_DISCARDED,
    PLANE_COUNT /* the kernel's arrays follow */
} Plane;

typedef enum {
    ARGUMENT_SHIFT_X, /* added to the planes' coordinates */
    ARGUMENT_SHIFT_Y,
    ARGUMENT_IS_FIRST, /* the sum starts with this sample */
    ARGUMENT_WEIGHT,   /* for the last sample, 1 / their number; else 0 */
    ARGUMENT_FACE,
} GangArgument;

/* `frame` is what kernel_prepare() filled in. Once `status` is not SV_OK, it returns soon. */
typedef void GangFunction(const Word *frame, const ImageView *images, Word *work,
                          const _Atomic sv_status *status);
