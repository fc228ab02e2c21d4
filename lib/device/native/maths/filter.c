#include "device/native/maths/filter.h"

#include "device/native/maths/reals.h"

Instr *image_fact(Ir *ir, const SamplerState *s, ImageFact fact) {
    return ir_read(ir, IR_FACT, IR_INT, s->image * FACT_COUNT + fact, NULL);
}

Instr *level_side(Ir *ir, const SamplerState *s, int axis, Instr *level) {
    Instr *side = image_fact(ir, s, (ImageFact)(FACT_WIDTH + axis));
    return opi(ir, IR_IMAX, op2(ir, IR_SHR, side, level), 1);
}

static Instr *level_start(Ir *ir, const SamplerState *s, Instr *level) {
    if (is_constant(level) && !level->number) return level;
    Instr *starts[MOST_LEVELS];
    for (int i = 0; i < MOST_LEVELS; i++)
        starts[i] = image_fact(ir, s, (ImageFact)(FACT_LEVEL_START + i));
    return ir_table(ir, starts, MOST_LEVELS, level);
}

/* Bytes are left where they lie in their word, and normalised() puts that right after blending. */
static Rgba raw_texel(Ir *ir, const SamplerState *s, Instr *index) {
    Rgba texel;
    Instr *word = s->floats ? NULL : ir_read(ir, IR_TEXEL, IR_INT, 4 * s->image, index);
    for (uint32_t c = 0; c < 4; c++)
        texel.channels[c] = s->floats ? ir_read(ir, IR_TEXEL, IR_FLOAT, 4 * s->image + c, index)
                                      : op1(ir, IR_FROM_INT,
                                            c < 3 ? opi(ir, IR_AND, word, 0xffU << 8 * c)
                                                  : opi(ir, IR_SHR, word, 24));
    return texel;
}

static Rgba normalised(Ir *ir, const SamplerState *s, Rgba raw) {
    static const float units[] = {1, 1 << 8, 1 << 16, 1};
    for (int c = 0; c < 4 && !s->floats; c++)
        raw.channels[c] = opf(ir, IR_MUL, raw.channels[c], 1.0F / 255 / units[c]);
    return raw;
}

static Rgba blend(Ir *ir, Rgba from, Rgba to, Instr *weight) {
    for (int c = 0; c < 4; c++)
        from.channels[c] =
            fused(ir, weight, sub(ir, to.channels[c], from.channels[c]), from.channels[c]);
    return from;
}

Rgba fetch_texel(Ir *ir, const SamplerState *s, Instr *const at[3], Instr *level) {
    Instr *inside = is_constant(level) && !level->number
                        ? truth(ir, true)
                        : op2(ir, IR_ULT, level, image_fact(ir, s, FACT_LEVELS));
    Instr *index = integer(ir, 0);
    for (int axis = sampler_axes(s) - 1; axis >= 0; axis--) {
        Instr *side = level_side(ir, s, axis, level);
        inside = op2(ir, IR_AND, inside, op2(ir, IR_ULT, at[axis], side));
        index = op2(ir, IR_IADD, op2(ir, IR_IMUL, index, side), at[axis]);
    }
    index = op2(ir, IR_IADD, index, level_start(ir, s, level));
    /* The image ends with a texel of zeros, and an index is clamped to that one. */
    return normalised(ir, s, raw_texel(ir, s, choose(ir, inside, index, integer(ir, -1))));
}

/* ---- One level ---- */

/* The two texels along one axis, as offsets into the image, and the second one's share. */
typedef struct {
    Instr *ends[2], *weight;
} Span;

static Instr *wrapped(Ir *ir, Wrap wrap, Instr *at) {
    /* A NaN becomes 0, as on a GPU. The other modes are clamped later, to the same effect. */
    if (wrap == WRAP_REPEAT) return opf(ir, IR_GREATER, real_fract(ir, at), 0);
    if (wrap == WRAP_CLAMP) return at;
    Instr *there_and_back = opf(ir, IR_MUL, real_fract(ir, opf(ir, IR_MUL, at, 0.5F)), 2);
    return sub(ir, real(ir, 1), op1(ir, IR_ABS, opf(ir, IR_SUB, there_and_back, 1)));
}

static Span span_at(Ir *ir, const SamplerState *s, const Spot *spot, int axis, Instr *side,
                    bool linear) {
    Instr *length = op1(ir, IR_FROM_INT, side), *last = opi(ir, IR_ISUB, side, 1);
    Instr *at = spot->at[axis];
    if (spot->offsets[axis])
        at = add(ir, at, quotient(ir, op1(ir, IR_FROM_INT, spot->offsets[axis]), length));
    const Wrap wrap = spot->face ? WRAP_CLAMP : s->wrap;
    at = mul(ir, wrapped(ir, wrap, at), length);
    /* A cube face has a border, which a linear filter reaches into. */
    if (linear) at = opf(ir, IR_ADD, at, spot->face ? 0.5F : -0.5F);
    if (!linear || (wrap != WRAP_REPEAT && !spot->face))
        at = op2(ir, IR_LESSER, opf(ir, IR_GREATER, at, 0), op1(ir, IR_FROM_INT, last));
    if (!linear)
        return (Span){{opi(ir, IR_IADD, op1(ir, IR_TO_INT, at), spot->face != NULL)}, NULL};

    Instr *below = op1(ir, IR_FLOOR, at), *first = op1(ir, IR_TO_INT, below);
    Span span = {{first, opi(ir, IR_IADD, first, 1)}, sub(ir, at, below)};
    if (spot->face) return span;
    if (wrap == WRAP_REPEAT) {
        span.ends[0] = op2(ir, IR_UMIN, first, last);
        span.ends[1] = op2(ir, IR_UMIN, span.ends[1], op2(ir, IR_ISUB, span.ends[1], side));
    } else {
        span.ends[1] = op2(ir, IR_IMIN, span.ends[1], last);
    }
    return span;
}

/* Returns the index that the spans' offsets count from. */
static Instr *find_spans(Ir *ir, const SamplerState *s, const Spot *spot, Instr *level, bool linear,
                         Span spans[3]) {
    Instr *stride = integer(ir, 1);
    for (int axis = 0; axis < sampler_axes(s); axis++) {
        Instr *side = level_side(ir, s, spot->face ? 0 : axis, level);
        spans[axis] = span_at(ir, s, spot, axis, side, linear);
        for (int end = 0; end <= linear; end++)
            spans[axis].ends[end] = op2(ir, IR_IMUL, spans[axis].ends[end], stride);
        stride = op2(ir, IR_IMUL, stride, opi(ir, IR_IADD, side, spot->face ? 2 : 0));
    }
    Instr *start = level_start(ir, s, level);
    return spot->face ? op2(ir, IR_IADD, start, op2(ir, IR_IMUL, spot->face, stride)) : start;
}

static Rgba blend_along(Ir *ir, const SamplerState *s, const Span *spans, int axis, Instr *index) {
    if (axis < 0) return raw_texel(ir, s, index);
    const Span *span = &spans[axis];
    const Rgba from = blend_along(ir, s, spans, axis - 1, op2(ir, IR_IADD, index, span->ends[0]));
    if (!span->weight) return from;
    const Rgba to = blend_along(ir, s, spans, axis - 1, op2(ir, IR_IADD, index, span->ends[1]));
    return blend(ir, from, to, span->weight);
}

static Rgba filter_level(Ir *ir, const SamplerState *s, const Spot *spot, Instr *level) {
    Span spans[3];
    Instr *start = find_spans(ir, s, spot, level, s->filter != FILTER_NEAREST, spans);
    return blend_along(ir, s, spans, sampler_axes(s) - 1, start);
}

/* A filter's span is right only for blending: at an edge or in a mirror it names a texel that has
 * no weight, or swaps the two. So each of the four is found from its own centre. */
static Instr *corner_index(Ir *ir, const SamplerState *s, Spot spot, const int corner[2]) {
    const bool cube = spot.face != NULL;
    for (int axis = 0; axis < 2 && !cube; axis++) {
        Instr *length = op1(ir, IR_FROM_INT, level_side(ir, s, axis, integer(ir, 0)));
        Instr *first = op1(ir, IR_FLOOR, opf(ir, IR_SUB, mul(ir, spot.at[axis], length), 0.5F));
        spot.at[axis] = quotient(ir, opf(ir, IR_ADD, first, 0.5F + (float)corner[axis]), length);
    }
    Span spans[3];
    Instr *index = find_spans(ir, s, &spot, integer(ir, 0), cube, spans);
    for (int axis = 0; axis < 2; axis++)
        index = op2(ir, IR_IADD, index, spans[axis].ends[cube ? corner[axis] : 0]);
    return index;
}

Rgba gather_texels(Ir *ir, const SamplerState *s, const Spot *spot, int channel) {
    static const int corners[4][2] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    Rgba four;
    for (int i = 0; i < 4; i++) {
        Instr *index = corner_index(ir, s, *spot, corners[i]);
        four.channels[i] = normalised(ir, s, raw_texel(ir, s, index)).channels[channel];
    }
    return four;
}

/* ---- Between levels ---- */

Instr *clamped_lod(Ir *ir, const SamplerState *s, Instr *lod) {
    Instr *last = op1(ir, IR_FROM_INT, opi(ir, IR_ISUB, image_fact(ir, s, FACT_LEVELS), 1));
    return op2(ir, IR_LESSER, opf(ir, IR_GREATER, lod, 0), last);
}

Rgba filter_texels(Ir *ir, const SamplerState *s, const Spot *spot, Instr *lod) {
    if (!lod) return normalised(ir, s, filter_level(ir, s, spot, integer(ir, 0)));
    lod = clamped_lod(ir, s, lod);
    Instr *level = op1(ir, IR_TO_INT, lod), *weight = real_fract(ir, lod);
    Rgba color = filter_level(ir, s, spot, level);

    const int first = ir->slots.count;
    for (int c = 0; c < 4; c++) ir_declare(ir, color.channels[c]);
    Branch branch;
    ir_if(ir, &branch, op2(ir, IR_LT, real(ir, 0), weight));
    color = blend(ir, color, filter_level(ir, s, spot, opi(ir, IR_IADD, level, 1)), weight);
    for (int c = 0; c < 4; c++) ir_set(ir, first + c, color.channels[c]);
    ir_else(ir, &branch);
    ir_end_if(ir, &branch);
    for (int c = 0; c < 4; c++) color.channels[c] = ir_get(ir, first + c);
    ir_forget(ir, first);
    return normalised(ir, s, color);
}
