/* A texture lookup: from a shader's coordinates to a spot and a level, and on to the filter. */
#pragma once

#include "device/native/maths/filter.h"

typedef struct {
    SamplerState state;
    bool bound;
    Join *routines[2][2]; /* that filter it: by whether they take a level, and offsets */
} TextureUnit;

typedef struct {
    Instr *at[3]; /* a direction, for a cube map */
    Instr *offsets[3];
    Instr *lod;             /* if it is given */
    Instr *gradients[2][3]; /* if they are given: across, then up */
    Instr *bias;
} Lookup;

Rgba sample_texture(Ir *ir, TextureUnit *unit, const Lookup *lookup);
/* The level that the lookup asks for, not yet clamped. */
Instr *lookup_lod(Ir *ir, const SamplerState *s, const Lookup *lookup);
Spot lookup_spot(Ir *ir, const SamplerState *s, const Lookup *lookup);
