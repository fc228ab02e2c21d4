#include "inspect/probes/rules.h"

#include "base/text.h"

#include <math.h>

const RuleRow rule_rows[RULE_COUNT] = {
    [RULE_FINITE] = {"nan", ""},
    [RULE_POW] = {"pow", "is undefined for a negative base, or for zero to no positive power"},
    [RULE_NORMALIZE] = {"normalize", "is undefined for a vector of zero"},
    [RULE_SMOOTHSTEP] = {"smoothstep", "is undefined unless the first edge is below the second"},
    [RULE_CLAMP] = {"clamp", "is undefined when the least is above the most"},
    [RULE_ATAN] = {"atan", "is undefined when both are zero"},
    [RULE_DIVISION] = {"division", "is undefined: an integer is divided by zero"},
    [RULE_REMAINDER] = {"remainder", "is undefined for a negative operand"},
    [RULE_SHIFT] = {"shift", "is undefined unless the shift is from 0 to 31"},
    [RULE_CONVERSION] = {"conversion", "is undefined for a negative float"},
    [RULE_TEXEL] = {"texel", "is undefined: the texel is outside the texture"},
    [RULE_DERIVATIVE] = {"derivative",
                         "takes a derivative under a branch that neighbouring pixels do not share"},
    [RULE_MIPMAP] = {"mipmap", "chooses a mipmap level under a branch that neighbouring pixels do "
                               "not share; use textureLod or textureGrad"},
    [RULE_INDEX] = {"index", "is out of range"},
    [RULE_UNSET] = {"unset", "is read before it is set"},
    [RULE_UNSET_COPY] = {"unset", "is copied before all of it is set"},
    [RULE_UNSET_OUT] = {"unset", "is not all set when its function ends"},
    [RULE_NO_RETURN] = {"unset", "ends without returning a value"},
};

static Instr *either(Ir *ir, Instr *a, Instr *b) { return op2(ir, IR_OR, a, b); }
static Instr *both(Ir *ir, Instr *a, Instr *b) { return op2(ir, IR_AND, a, b); }

Instr *is_finite(Ir *ir, Instr *value) {
    return value->type == IR_FLOAT ? opf(ir, IR_LT, op1(ir, IR_ABS, value), INFINITY)
                                   : truth(ir, true);
}

Instr *is_outside(Ir *ir, Instr *index, int length) {
    return op1(ir, IR_NOT, opi(ir, IR_ULT, index, (uint32_t)length));
}

/* ---- NaNs and infinities ---- */

bool may_overflow(const Operation *o) {
    return o->node->type->base == TYPE_FLOAT && o->node->kind != NODE_UNARY &&
           !(o->builtin && word_in(o->name, "abs|sign|floor|ceil|trunc|round|roundEven|fract|min|"
                                            "max|clamp|step|transpose"));
}

/* Of component `which`, or of all if that is negative. */
static Instr *are_finite(Ir *ir, Scalars value, int which) {
    if (which >= 0) return is_finite(ir, component(value, which));
    Instr *all = truth(ir, true);
    for (int i = 0; i < value.count; i++) all = both(ir, all, is_finite(ir, value.at[i]));
    return all;
}

static Instr *overflows_in(Ir *ir, const Operation *o, int which) {
    Instr *found = op1(ir, IR_NOT, are_finite(ir, o->result, which));
    for (int i = 0; i < o->count; i++)
        found = both(ir, found, are_finite(ir, o->operands[i].value, which));
    return found;
}

Instr *overflows(Ir *ir, const Operation *o) {
    if (!is_by_component(o)) return overflows_in(ir, o, -1);
    Instr *any = truth(ir, false);
    for (int i = 0; i < o->result.count; i++) any = either(ir, any, overflows_in(ir, o, i));
    return any;
}

/* ---- Undefined results ---- */

/* For one component of each operand. */
static Instr *breaks_rule(Ir *ir, Rule rule, BaseType base, Instr *const *x) {
    switch (rule) {
    case RULE_POW:
        return either(ir, opf(ir, IR_LT, x[0], 0),
                      both(ir, opf(ir, IR_EQ, x[0], 0), opf(ir, IR_LE, x[1], 0)));
    case RULE_SMOOTHSTEP: return op2(ir, IR_LE, x[1], x[0]);
    case RULE_CLAMP:
        return op2(ir, base == TYPE_FLOAT ? IR_LT : base == TYPE_INT ? IR_ILT : IR_ULT, x[2], x[1]);
    case RULE_ATAN: return both(ir, opf(ir, IR_EQ, x[0], 0), opf(ir, IR_EQ, x[1], 0));
    case RULE_DIVISION: return opi(ir, IR_IEQ, x[1], 0);
    case RULE_REMAINDER: return opi(ir, IR_ILT, either(ir, x[0], x[1]), 0);
    default: return is_outside(ir, x[1], 32);
    }
}

static Breach in_any_component(Ir *ir, const Operation *o, Rule rule) {
    Breach breach = {rule, truth(ir, false)};
    for (int i = 0; i < o->result.count; i++) {
        Instr *x[MOST_OPERANDS];
        for (int k = 0; k < MOST_OPERANDS; k++)
            x[k] = component(o->operands[MIN(k, o->count - 1)].value, i);
        breach.where = either(ir, breach.where, breaks_rule(ir, rule, o->node->type->base, x));
    }
    return breach;
}

static Breach zero_vector(Ir *ir, Scalars vector) {
    Instr *all = truth(ir, true);
    for (int i = 0; i < vector.count; i++) all = both(ir, all, opf(ir, IR_EQ, vector.at[i], 0));
    return (Breach){RULE_NORMALIZE, all};
}

static Breach negative_float(Ir *ir, const Operation *o) {
    Instr *any = truth(ir, false);
    for (int k = 0, used = 0; k < o->count; k++)
        for (int i = 0; i < o->operands[k].value.count && used++ < o->result.count; i++)
            if (o->operands[k].type->base == TYPE_FLOAT)
                any = either(ir, any, opf(ir, IR_LT, o->operands[k].value.at[i], 0));
    return (Breach){RULE_CONVERSION, any};
}

static Breach texel_outside(Ir *ir, const Operation *o, const SamplerState *s) {
    Instr *level = o->operands[2].value.at[0];
    Instr *within = op2(ir, IR_ULT, level, image_fact(ir, s, FACT_LEVELS));
    for (int axis = 0; axis < sampler_axes(s); axis++) {
        Instr *at = o->operands[1].value.at[axis];
        if (o->count > 3) at = op2(ir, IR_IADD, at, o->operands[3].value.at[axis]);
        within = both(ir, within, op2(ir, IR_ULT, at, level_side(ir, s, axis, level)));
    }
    return (Breach){RULE_TEXEL, op1(ir, IR_NOT, within)};
}

/* A value that every pixel shares has no slope, whoever is missing. */
static Breach without_neighbours(Ir *ir, Rule rule, Scalars value, uint32_t presence) {
    enum { BESIDE = 0xb1, ABOVE_OR_BELOW = 0x4e };
    bool varies = false;
    for (int i = 0; i < value.count; i++) varies |= !is_fixed(value.at[i]);
    if (!varies) return (Breach){rule, truth(ir, false)};
    Instr *count = ir_load(ir, IR_FLOAT, presence, integer(ir, 0));
    count = add(ir, count, ir_read(ir, IR_QUAD, IR_FLOAT, BESIDE, count));
    count = add(ir, count, ir_read(ir, IR_QUAD, IR_FLOAT, ABOVE_OR_BELOW, count));
    return (Breach){rule, opf(ir, IR_LT, count, 4)};
}

static Breach breach_of_lookup(Ir *ir, const Operation *o, const TextureUnit *unit,
                               uint32_t presence) {
    if (unit->bound && word_in(o->name, "texelFetch|texelFetchOffset"))
        return texel_outside(ir, o, &unit->state);
    if (unit->bound && unit->state.filter == FILTER_MIPMAP &&
        builtins[o->builtin].effect == EFFECT_SAMPLE)
        return without_neighbours(ir, RULE_MIPMAP, o->operands[1].value, presence);
    return (Breach){0};
}

static Breach first_breach(Lowering *l, const Operation *o, uint32_t presence) {
    Ir *ir = l->ir;
    if (unit_of(o) >= 0) return breach_of_lookup(ir, o, &l->units[unit_of(o)], presence);
    if (builtins[o->builtin].effect == EFFECT_DERIVATIVE)
        return without_neighbours(ir, RULE_DERIVATIVE, o->operands[0].value, presence);
    if (o->node->kind == NODE_CONSTRUCT) return negative_float(ir, o);
    if (o->op == OP_SHIFT_LEFT || o->op == OP_SHIFT_RIGHT)
        return in_any_component(ir, o, RULE_SHIFT);
    if ((o->op == OP_DIVIDE || o->op == OP_REMAINDER) && type_is_integer(o->node->type))
        return in_any_component(ir, o, RULE_DIVISION);
    switch (o->builtin) {
    case BUILTIN_POW: return in_any_component(ir, o, RULE_POW);
    case BUILTIN_SMOOTHSTEP: return in_any_component(ir, o, RULE_SMOOTHSTEP);
    case BUILTIN_CLAMP: return in_any_component(ir, o, RULE_CLAMP);
    case BUILTIN_ATAN: return o->count == 2 ? in_any_component(ir, o, RULE_ATAN) : (Breach){0};
    case BUILTIN_NORMALIZE: return zero_vector(ir, o->operands[0].value);
    default: return (Breach){0};
    }
}

int find_breaches(Lowering *l, const Operation *o, uint32_t presence,
                  Breach breaches[MOST_BREACHES]) {
    int count = 0;
    breaches[count] = first_breach(l, o, presence);
    count += breaches[count].where != NULL;
    if (o->op == OP_REMAINDER && o->node->type->base == TYPE_INT)
        breaches[count++] = in_any_component(l->ir, o, RULE_REMAINDER);
    return count;
}
