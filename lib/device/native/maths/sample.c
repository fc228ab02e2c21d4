#include "device/native/maths/sample.h"

#include "device/native/maths/reals.h"

/* A kernel smaller than this has its lookups written out, where unused channels cost nothing. */
enum { SMALL_KERNEL = 1500 };

/* The face of a cube that a direction meets. */
typedef struct {
    Instr *on_x, *on_z; /* if neither, it is on y */
    Instr *negative;
} CubeFace;

static Instr *major_of(Ir *ir, CubeFace face, Instr *const v[3]) {
    return choose(ir, face.on_z, v[2], choose(ir, face.on_x, v[0], v[1]));
}

static CubeFace face_met(Ir *ir, Instr *const v[3]) {
    Instr *x = op1(ir, IR_ABS, v[0]), *y = op1(ir, IR_ABS, v[1]), *z = op1(ir, IR_ABS, v[2]);
    CubeFace face = {.on_z = op2(ir, IR_LE, op2(ir, IR_GREATER, x, y), z)};
    face.on_x = op2(ir, IR_AND, op2(ir, IR_LT, y, x), op1(ir, IR_NOT, face.on_z));
    face.negative = opf(ir, IR_LT, major_of(ir, face, v), 0);
    return face;
}

/* A vector in the face's own axes: across, up and outwards. */
static void turn_to_face(Ir *ir, CubeFace face, Instr *const v[3], Instr *turned[3]) {
    Instr *sign = choose(ir, face.negative, real(ir, -1), real(ir, 1));
    Instr *x = mul(ir, sign, v[0]), *z = mul(ir, sign, v[2]);
    Instr *on_y = op1(ir, IR_NOT, op2(ir, IR_OR, face.on_x, face.on_z));
    turned[0] = choose(ir, face.on_z, x, choose(ir, face.on_x, op1(ir, IR_NEG, z), v[0]));
    turned[1] = choose(ir, on_y, z, op1(ir, IR_NEG, v[1]));
    turned[2] = mul(ir, sign, major_of(ir, face, v));
}

static Instr *half_over(Ir *ir, Instr *distance) { return quotient(ir, real(ir, 0.5F), distance); }

Spot lookup_spot(Ir *ir, const SamplerState *s, const Lookup *lookup) {
    Spot spot = {0};
    if (s->shape != SHAPE_CUBE) {
        memcpy(spot.at, lookup->at, sizeof spot.at);
        memcpy(spot.offsets, lookup->offsets, sizeof spot.offsets);
        return spot;
    }
    const CubeFace face = face_met(ir, lookup->at);
    Instr *turned[3];
    turn_to_face(ir, face, lookup->at, turned);
    for (int axis = 0; axis < 2; axis++) {
        Instr *at = opf(ir, IR_ADD, mul(ir, turned[axis], half_over(ir, turned[2])), 0.5F);
        spot.at[axis] = real_clamp(ir, at, 0, 1);
    }
    Instr *pair = choose(ir, face.on_x, integer(ir, 0), integer(ir, 2));
    pair = choose(ir, face.on_z, integer(ir, 4), pair);
    spot.face = op2(ir, IR_IADD, pair, choose(ir, face.negative, integer(ir, 1), integer(ir, 0)));
    return spot;
}

/* How a step in direction moves the spot on its face: the rule for a quotient. */
static void step_on_face(Ir *ir, Instr *const direction[3], Instr *step[3]) {
    const CubeFace face = face_met(ir, direction);
    Instr *at[3], *turned[3];
    turn_to_face(ir, face, direction, at);
    turn_to_face(ir, face, step, turned);
    Instr *scale = half_over(ir, at[2]), *outwards = mul(ir, turned[2], opf(ir, IR_MUL, scale, 2));
    for (int axis = 0; axis < 2; axis++)
        step[axis] = mul(ir, scale, sub(ir, turned[axis], mul(ir, at[axis], outwards)));
}

/* The square of the step to the next pixel, in texels. */
static Instr *footprint(Ir *ir, const SamplerState *s, const Lookup *lookup, Direction direction) {
    const bool cube = s->shape == SHAPE_CUBE;
    Instr *step[3], *sum = real(ir, 0);
    for (int axis = 0; axis < sampler_axes(s) + cube; axis++)
        step[axis] = lookup->gradients[0][0]
                         ? lookup->gradients[direction][axis]
                         : real_derivative(ir, lookup->at[axis], direction, !cube);
    if (cube) step_on_face(ir, lookup->at, step);
    for (int axis = 0; axis < sampler_axes(s); axis++) {
        Instr *side = op1(ir, IR_FROM_INT, level_side(ir, s, axis, integer(ir, 0)));
        Instr *texels = mul(ir, step[axis], side);
        sum = add(ir, sum, mul(ir, texels, texels));
    }
    return sum;
}

Instr *lookup_lod(Ir *ir, const SamplerState *s, const Lookup *lookup) {
    if (lookup->lod) return lookup->lod;
    Instr *across = footprint(ir, s, lookup, ACROSS);
    Instr *square = op2(ir, IR_GREATER, across, footprint(ir, s, lookup, UP));
    square = opf(ir, IR_GREATER, square, 0);
    /* A float's bits rise as its logarithm does, in straight lines between the powers of two. */
    Instr *above_one =
        op1(ir, IR_FROM_INT, opi(ir, IR_ISUB, op1(ir, IR_AS_INT, square), 127 << 23));
    Instr *lod = opf(ir, IR_MUL, above_one, 0x1p-24F);
    return lookup->bias ? add(ir, lod, lookup->bias) : lod;
}

/* Lists the places of all that the filter is given. */
static int operands_of(Spot *spot, Instr **lod, Instr **places[]) {
    Instr **const all[] = {&spot->at[0],      &spot->at[1],      &spot->at[2],      &spot->face,
                           &spot->offsets[0], &spot->offsets[1], &spot->offsets[2], lod};
    int count = 0;
    for (int i = 0; i < COUNT(all); i++)
        if (*all[i]) places[count++] = all[i];
    return count;
}

Rgba sample_texture(Ir *ir, TextureUnit *unit, const Lookup *lookup) {
    const SamplerState *s = &unit->state;
    if (!unit->bound) return (Rgba){{real(ir, 0), real(ir, 0), real(ir, 0), real(ir, 1)}};
    Spot spot = lookup_spot(ir, s, lookup);
    Instr *lod = s->filter == FILTER_MIPMAP ? lookup_lod(ir, s, lookup) : NULL;
    if (lod && is_constant(lod) && !(constant_of(lod).f > 0)) lod = NULL;

    enum { MOST_OPERANDS = 8 };
    Instr **places[MOST_OPERANDS], *arguments[MOST_OPERANDS];
    const int count = operands_of(&spot, &lod, places);
    bool fixed = true;
    for (int i = 0; i < count; i++) fixed &= is_fixed(arguments[i] = *places[i]);
    if (fixed || (!lod && ir->emitted < SMALL_KERNEL)) return filter_texels(ir, s, &spot, lod);

    Join **shared = &unit->routines[lod != NULL][spot.offsets[0] != NULL];
    if (!*shared) {
        Routine routine;
        ir_routine(ir, &routine);
        for (int i = 0; i < count; i++) *places[i] = ir_parameter(ir, &routine, arguments[i]->type);
        *shared = ir_end_routine(ir, &routine, filter_texels(ir, s, &spot, lod).channels, 4);
    }
    Rgba color;
    ir_call(ir, *shared, arguments, color.channels);
    return color;
}
