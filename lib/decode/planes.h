/* Pictures as three planes of colour, and zimg's conversions between them: of depth, range, matrix,
 * chroma position, transfer and primaries. Inputs and outputs both use it. */
#pragma once

#include "base/log.h"

#include <libavutil/pixfmt.h>

/* What pixels mean. */
typedef struct {
    enum AVColorSpace matrix;
    enum AVColorRange range;
    enum AVColorPrimaries primaries;
    enum AVColorTransferCharacteristic transfer;
    enum AVChromaLocation siting;
} ColourTags;

/* Linear light has 1.0 at diffuse white, which BT.2408 puts at this many cd/m2 in HDR. */
enum { DIFFUSE_WHITE = 203, FLOAT_DEPTH = 32 };

typedef struct {
    int width, height; /* each a whole number of chroma samples */
    int depth;         /* 8 in bytes, up to 16 in words, or FLOAT_DEPTH */
    int across, down;  /* 2^this many pixels share a chroma sample */
    ColourTags tags;
} PlanesShape;

/* R, G and B, or Y, U and V. Starts zeroed, and its memory is used again for the next picture. */
typedef struct {
    PlanesShape shape;
    uint8_t *top[3];
    int stride[3];
    void *memory;
    size_t capacity;
} Planes;

static inline void *plane_row(const Planes *planes, int plane, int y) {
    return planes->top[plane] + (ptrdiff_t)planes->stride[plane] * y;
}

bool planes_prepare(Log *log, Planes *planes, PlanesShape shape);
void planes_free(Planes *planes);
/* Full-range RGB of the same size. */
PlanesShape rgb_shape(PlanesShape like, int depth, enum AVColorPrimaries primaries,
                      enum AVColorTransferCharacteristic transfer);

/* Keeps one conversion ready. Starts zeroed but for `approximates`. */
typedef struct {
    bool approximates; /* curves come from tables, which suit values from 0 to 1 only */
    PlanesShape from, to;
    struct zimg_filter_graph *graph;
    void *scratch;
} Recolourer;

/* Fills `to` as its shape says. Returns 0, AVERROR(ENOMEM), or AVERROR(ENOSYS) if zimg knows no way
 * between the two shapes. */
int recolour(Recolourer *recolourer, const Planes *from, const Planes *to);
void recolourer_close(Recolourer *recolourer);
