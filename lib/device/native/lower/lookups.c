#include "device/native/lower/lookups.h"

#include "device/native/lower/survey.h"

/* What a form takes after its coordinates, in this order. A bias may follow. */
typedef enum { PROJECTED = 1, HAS_LOD = 2, HAS_GRADIENTS = 4, HAS_OFFSET = 8 } LookupForm;

static const uint8_t forms[BUILTIN_COUNT] = {
    [BUILTIN_TEXTURE_OFFSET] = HAS_OFFSET,
    [BUILTIN_TEXTURE_PROJ] = PROJECTED,
    [BUILTIN_TEXTURE_PROJ_OFFSET] = PROJECTED | HAS_OFFSET,
    [BUILTIN_TEXTURE_LOD] = HAS_LOD,
    [BUILTIN_TEXTURE_LOD_OFFSET] = HAS_LOD | HAS_OFFSET,
    [BUILTIN_TEXTURE_PROJ_LOD] = PROJECTED | HAS_LOD,
    [BUILTIN_TEXTURE_PROJ_LOD_OFFSET] = PROJECTED | HAS_LOD | HAS_OFFSET,
    [BUILTIN_TEXTURE_GRAD] = HAS_GRADIENTS,
    [BUILTIN_TEXTURE_GRAD_OFFSET] = HAS_GRADIENTS | HAS_OFFSET,
    [BUILTIN_TEXTURE_PROJ_GRAD] = PROJECTED | HAS_GRADIENTS,
    [BUILTIN_TEXTURE_PROJ_GRAD_OFFSET] = PROJECTED | HAS_GRADIENTS | HAS_OFFSET,
    [BUILTIN_TEXEL_FETCH] = HAS_LOD,
    [BUILTIN_TEXEL_FETCH_OFFSET] = HAS_LOD | HAS_OFFSET,
    [BUILTIN_TEXTURE_GATHER_OFFSET] = HAS_OFFSET,
};

static void take(Instr *to[3], Scalars from) {
    memcpy(to, from.at, (size_t)MIN(from.count, 3) * sizeof *to);
}

static Lookup read_lookup(const Lowering *l, const Node *node, const SamplerState *s,
                          const Scalars *arguments) {
    const unsigned form = forms[node->builtin];
    const Scalars *next = arguments + 2, *end = arguments + node_count(node->a), at = arguments[1];
    Lookup lookup = {0};
    for (int axis = 0; axis < (s->shape == SHAPE_2D ? 2 : 3); axis++)
        lookup.at[axis] =
            form & PROJECTED ? quotient(l->ir, at.at[axis], at.at[at.count - 1]) : at.at[axis];
    if (form & HAS_LOD) lookup.lod = next++->at[0];
    for (int i = 0; i < 2 && form & HAS_GRADIENTS; i++) take(lookup.gradients[i], *next++);
    if (form & HAS_OFFSET) take(lookup.offsets, *next++);
    if (next < end) lookup.bias = next->at[0];
    return lookup;
}

static Rgba look_up(const Lowering *l, const Node *node, TextureUnit *unit, Lookup lookup) {
    Ir *ir = l->ir;
    const SamplerState *s = &unit->state;
    switch (node->builtin) {
    case BUILTIN_TEXEL_FETCH:
    case BUILTIN_TEXEL_FETCH_OFFSET:
        for (int axis = 0; axis < 3 && lookup.offsets[axis]; axis++)
            lookup.at[axis] = op2(ir, IR_IADD, lookup.at[axis], lookup.offsets[axis]);
        return fetch_texel(ir, s, lookup.at, lookup.lod);
    case BUILTIN_TEXTURE_GATHER:
    case BUILTIN_TEXTURE_GATHER_OFFSET: {
        /* The last argument is the channel. */
        if (lookup.bias && !is_constant(lookup.bias))
            decline(l->survey, node->place, "a gather of a channel that is not constant");
        const Spot spot = lookup_spot(ir, s, &lookup);
        return gather_texels(ir, s, &spot, lookup.bias ? (int)(lookup.bias->number & 3) : 0);
    }
    case BUILTIN_TEXTURE_QUERY_LOD: {
        Instr *lod = lookup_lod(ir, s, &lookup);
        return (Rgba){{s->filter == FILTER_MIPMAP ? clamped_lod(ir, s, lod) : real(ir, 0), lod}};
    }
    default: return sample_texture(ir, unit, &lookup);
    }
}

Scalars call_lookup(const Lowering *l, const Node *node, const Scalars *arguments) {
    const SamplerKind kind = node->a->type->sampler;
    if (kind.texel != TYPE_FLOAT || kind.layered || kind.shadow ||
        (kind.shape != SAMPLER_2D && kind.shape != SAMPLER_3D && kind.shape != SAMPLER_CUBE))
        decline(l->survey, node->place, "a %s", node->a->type->name);
    if (!is_constant(arguments[0].at[0]))
        decline(l->survey, node->place, "a sampler that is chosen while the shader runs");
    const int number = constant_of(arguments[0].at[0]).i;
    if (number == NO_UNIT) decline(l->survey, node->place, "a sampler that is no uniform");
    TextureUnit *unit = &l->units[number];
    const SamplerState *s = &unit->state;
    const Scalars result = scalars_new(l, node->type->rows);
    if (node->builtin == BUILTIN_TEXTURE_QUERY_LEVELS) {
        result.at[0] = image_fact(l->ir, s, FACT_LEVELS);
    } else if (node->builtin == BUILTIN_TEXTURE_SIZE) {
        for (int axis = 0; axis < result.count; axis++)
            result.at[axis] = level_side(l->ir, s, axis, arguments[1].at[0]);
    } else {
        const Rgba color = look_up(l, node, unit, read_lookup(l, node, s, arguments));
        memcpy(result.at, color.channels, (size_t)result.count * sizeof *result.at);
    }
    return result;
}
