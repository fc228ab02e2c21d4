/* Reading texels, and blending them as a filter and a wrap mode ask. */
#pragma once

#include "device/native/ir/flow.h"
#include "options/settings.h"

/* What is compiled in. An image's size is read when the frame is prepared. */
typedef struct {
    uint32_t image; /* its place among the kernel's */
    Shape shape;
    Filter filter;
    Wrap wrap;
    bool floats; /* its texels are four floats, and not four bytes */
} SamplerState;

typedef struct {
    Instr *channels[4];
} Rgba;

/* Where a texture is read. For a cube map, the first two lie on a face. */
typedef struct {
    Instr *at[3];
    Instr *face;       /* NULL unless it is a cube map */
    Instr *offsets[3]; /* in texels; NULL for none */
} Spot;

static inline int sampler_axes(const SamplerState *s) { return s->shape == SHAPE_3D ? 3 : 2; }

Instr *image_fact(Ir *ir, const SamplerState *s, ImageFact fact);
Instr *level_side(Ir *ir, const SamplerState *s, int axis, Instr *level);
Instr *clamped_lod(Ir *ir, const SamplerState *s, Instr *lod);

/* The texel at whole coordinates, or zero outside the image. */
Rgba fetch_texel(Ir *ir, const SamplerState *s, Instr *const at[3], Instr *level);
/* `lod` is NULL for the first level. */
Rgba filter_texels(Ir *ir, const SamplerState *s, const Spot *spot, Instr *lod);
/* One channel of the four texels that a linear filter would blend, in textureGather()'s order. */
Rgba gather_texels(Ir *ir, const SamplerState *s, const Spot *spot, int channel);
