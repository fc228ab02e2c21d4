#include "device/native/lower/builtins.h"

#include "device/native/lower/geometry.h"
#include "device/native/lower/lookups.h"
#include "device/native/lower/operators.h"
#include "device/native/lower/survey.h"
#include "device/native/maths/integers.h"
#include "device/native/maths/reals.h"

enum { MOST_ARGUMENTS = 4 };

/* The functions of one operand, whatever its type. */
static Instr *(*const of_one[BUILTIN_COUNT])(Ir *ir, Instr *x) = {
    [BUILTIN_SIN] = real_sin,
    [BUILTIN_COS] = real_cos,
    [BUILTIN_TAN] = real_tan,
    [BUILTIN_ASIN] = real_asin,
    [BUILTIN_ACOS] = real_acos,
    [BUILTIN_SINH] = real_sinh,
    [BUILTIN_COSH] = real_cosh,
    [BUILTIN_TANH] = real_tanh,
    [BUILTIN_ASINH] = real_asinh,
    [BUILTIN_ACOSH] = real_acosh,
    [BUILTIN_ATANH] = real_atanh,
    [BUILTIN_EXP] = real_exp,
    [BUILTIN_LOG] = real_log,
    [BUILTIN_EXP2] = real_exp2,
    [BUILTIN_LOG2] = real_log2,
    [BUILTIN_INVERSE_SQRT] = real_inverse_sqrt,
    [BUILTIN_FRACT] = real_fract,
    [BUILTIN_ISNAN] = real_is_nan,
    [BUILTIN_ISINF] = real_is_infinite,
    [BUILTIN_FLOAT_BITS_TO_INT] = real_bits,
    [BUILTIN_FLOAT_BITS_TO_UINT] = real_bits,
    [BUILTIN_BITFIELD_REVERSE] = bit_reverse,
    [BUILTIN_BIT_COUNT] = bit_count,
    [BUILTIN_FIND_LSB] = bit_lowest,
};

/* Those that are an operator, component by component. */
static const Operator as_operator[BUILTIN_COUNT] = {
    [BUILTIN_MATRIX_COMP_MULT] = OP_MULTIPLY,
    [BUILTIN_LESS_THAN] = OP_LESS,
    [BUILTIN_LESS_THAN_EQUAL] = OP_LESS_EQUAL,
    [BUILTIN_GREATER_THAN] = OP_GREATER,
    [BUILTIN_GREATER_THAN_EQUAL] = OP_GREATER_EQUAL,
    [BUILTIN_EQUAL] = OP_EQUAL,
    [BUILTIN_NOT_EQUAL] = OP_NOT_EQUAL,
};

static Instr *least(Ir *ir, BaseType base, Instr *a, Instr *b) {
    return base == TYPE_FLOAT ? real_min(ir, a, b)
                              : op2(ir, base == TYPE_INT ? IR_IMIN : IR_UMIN, a, b);
}

static Instr *greatest(Ir *ir, BaseType base, Instr *a, Instr *b) {
    return base == TYPE_FLOAT ? real_max(ir, a, b)
                              : op2(ir, base == TYPE_INT ? IR_IMAX : IR_UMAX, a, b);
}

static Instr *mix(Ir *ir, Instr *from, Instr *to, Instr *part) {
    if (part->type == IR_BOOL) return choose(ir, part, to, from);
    return add(ir, from, mul(ir, sub(ir, to, from), part));
}

static Instr *smoothstep(Ir *ir, Instr *low, Instr *high, Instr *x) {
    Instr *width = sub(ir, high, low),
          *t = real_clamp(ir, quotient(ir, sub(ir, x, low), width), 0, 1);
    Instr *falling = sub(ir, real(ir, 3), opf(ir, IR_MUL, t, 2));
    return mul(ir, mul(ir, t, t), falling);
}

static Instr *width_of(Ir *ir, Instr *x, bool coarse) {
    Instr *across = op1(ir, IR_ABS, real_derivative(ir, x, ACROSS, coarse));
    return add(ir, across, op1(ir, IR_ABS, real_derivative(ir, x, UP, coarse)));
}

/* One component. An `out` argument's is written to `x`. */
static Instr *component_of(const Lowering *l, const Node *node, Instr *x[MOST_ARGUMENTS]) {
    Ir *ir = l->ir;
    const Builtin builtin = node->builtin;
    const BaseType base = node->a->type->base;
    const bool floats = base == TYPE_FLOAT, is_signed = base == TYPE_INT;
    if (of_one[builtin]) return of_one[builtin](ir, x[0]);
    if (as_operator[builtin]) return binary_scalar(l, as_operator[builtin], base, x[0], x[1]);
    switch (builtin) {
    case BUILTIN_RADIANS: return opf(ir, IR_MUL, x[0], 0.0174532925F);
    case BUILTIN_DEGREES: return opf(ir, IR_MUL, x[0], 57.29578F);
    case BUILTIN_ATAN: return x[1] ? real_atan2(ir, x[0], x[1]) : real_atan(ir, x[0]);
    case BUILTIN_POW: return real_pow(ir, x[0], x[1]);
    case BUILTIN_SQRT: return op1(ir, IR_SQRT, x[0]);
    case BUILTIN_ABS: return floats ? op1(ir, IR_ABS, x[0]) : int_abs(ir, x[0]);
    case BUILTIN_SIGN: return floats ? real_sign(ir, x[0]) : int_sign(ir, x[0]);
    case BUILTIN_FLOOR: return op1(ir, IR_FLOOR, x[0]);
    case BUILTIN_TRUNC: return op1(ir, IR_TRUNC, x[0]);
    case BUILTIN_CEIL: return op1(ir, IR_CEIL, x[0]);
    case BUILTIN_ROUND:
    case BUILTIN_ROUND_EVEN: return op1(ir, IR_ROUND, x[0]);
    case BUILTIN_MOD: return real_mod(ir, x[0], x[1]);
    case BUILTIN_MODF: return sub(ir, x[0], x[1] = op1(ir, IR_TRUNC, x[0]));
    case BUILTIN_MIN: return least(ir, base, x[0], x[1]);
    case BUILTIN_MAX: return greatest(ir, base, x[0], x[1]);
    case BUILTIN_CLAMP: return least(ir, base, greatest(ir, base, x[0], x[1]), x[2]);
    case BUILTIN_MIX: return mix(ir, x[0], x[1], x[2]);
    case BUILTIN_STEP: return convert_scalar(l, op2(ir, IR_LE, x[0], x[1]), TYPE_BOOL, TYPE_FLOAT);
    case BUILTIN_SMOOTHSTEP: return smoothstep(ir, x[0], x[1], x[2]);
    case BUILTIN_FMA: return add(ir, mul(ir, x[0], x[1]), x[2]);
    case BUILTIN_FREXP: x[1] = real_exponent(ir, x[0]); return real_significand(ir, x[0]);
    case BUILTIN_LDEXP: return real_scaled(ir, x[0], x[1]);
    case BUILTIN_INT_BITS_TO_FLOAT:
    case BUILTIN_UINT_BITS_TO_FLOAT: return op1(ir, IR_AS_FLOAT, x[0]);
    case BUILTIN_NOT: return op1(ir, IR_NOT, x[0]);
    case BUILTIN_UADD_CARRY:
        x[0] = op2(ir, IR_IADD, x[0], x[1]);
        x[2] = convert_scalar(l, op2(ir, IR_ULT, x[0], x[1]), TYPE_BOOL, TYPE_UINT);
        return x[0];
    case BUILTIN_USUB_BORROW:
        x[2] = convert_scalar(l, op2(ir, IR_ULT, x[0], x[1]), TYPE_BOOL, TYPE_UINT);
        return op2(ir, IR_ISUB, x[0], x[1]);
    case BUILTIN_UMUL_EXTENDED:
    case BUILTIN_IMUL_EXTENDED:
        x[2] = int_high_product(ir, x[0], x[1], is_signed);
        return x[3] = op2(ir, IR_IMUL, x[0], x[1]);
    case BUILTIN_BITFIELD_EXTRACT: return bits_extract(ir, x[0], x[1], x[2], is_signed);
    case BUILTIN_BITFIELD_INSERT: return bits_insert(ir, x[0], x[1], x[2], x[3]);
    case BUILTIN_FIND_MSB: return bit_highest(ir, x[0], is_signed);
    case BUILTIN_DFDX:
    case BUILTIN_DFDX_FINE:
    case BUILTIN_DFDX_COARSE:
        return real_derivative(ir, x[0], ACROSS, builtin == BUILTIN_DFDX_COARSE);
    case BUILTIN_DFDY:
    case BUILTIN_DFDY_FINE:
    case BUILTIN_DFDY_COARSE: return real_derivative(ir, x[0], UP, builtin == BUILTIN_DFDY_COARSE);
    case BUILTIN_FWIDTH:
    case BUILTIN_FWIDTH_FINE:
    case BUILTIN_FWIDTH_COARSE: return width_of(ir, x[0], builtin == BUILTIN_FWIDTH_COARSE);
    default: decline(l->survey, node->place, "%s()", builtins[builtin].name);
    }
}

static Scalars by_component(const Lowering *l, const Node *node, const Scalars *arguments) {
    const int count = MIN(node_count(node->a), MOST_ARGUMENTS);
    const Scalars result = scalars_new(l, MAX(type_components(node->type), arguments[0].count));
    for (int i = 0; i < result.count; i++) {
        Instr *x[MOST_ARGUMENTS] = {0};
        for (int k = 0; k < count; k++) x[k] = component(arguments[k], i);
        result.at[i] = component_of(l, node, x);
        for (int k = 0; k < count; k++)
            if (builtin_writes(node->builtin, k)) arguments[k].at[i] = x[k];
    }
    return result;
}

/* ---- Packing ---- */

typedef enum { NOT_PACKING, UNSIGNED_FRACTION, SIGNED_FRACTION, HALF_FLOAT } Packing;

static const Packing packings[BUILTIN_COUNT] = {
    [BUILTIN_PACK_UNORM_2X16] = UNSIGNED_FRACTION,   [BUILTIN_PACK_UNORM_4X8] = UNSIGNED_FRACTION,
    [BUILTIN_UNPACK_UNORM_2X16] = UNSIGNED_FRACTION, [BUILTIN_UNPACK_UNORM_4X8] = UNSIGNED_FRACTION,
    [BUILTIN_PACK_SNORM_2X16] = SIGNED_FRACTION,     [BUILTIN_PACK_SNORM_4X8] = SIGNED_FRACTION,
    [BUILTIN_UNPACK_SNORM_2X16] = SIGNED_FRACTION,   [BUILTIN_UNPACK_SNORM_4X8] = SIGNED_FRACTION,
    [BUILTIN_PACK_HALF_2X16] = HALF_FLOAT,           [BUILTIN_UNPACK_HALF_2X16] = HALF_FLOAT,
};

static float full_scale(Packing packing, int width) {
    return (float)((1 << (width - (packing == SIGNED_FRACTION))) - 1);
}

static Instr *pack(Ir *ir, Packing packing, Scalars parts) {
    const int width = 32 / parts.count;
    Instr *word = integer(ir, 0);
    for (int i = 0; i < parts.count; i++) {
        Instr *fraction = real_clamp(ir, parts.at[i], packing == SIGNED_FRACTION ? -1 : 0, 1);
        Instr *steps = op1(ir, IR_ROUND, opf(ir, IR_MUL, fraction, full_scale(packing, width)));
        Instr *field =
            packing == HALF_FLOAT ? half_from_real(ir, parts.at[i]) : op1(ir, IR_TO_INT, steps);
        field = opi(ir, IR_AND, field, (1U << width) - 1);
        word = op2(ir, IR_OR, word, opi(ir, IR_SHL, field, (uint32_t)(i * width)));
    }
    return word;
}

static Scalars unpack(const Lowering *l, Packing packing, Instr *word, int count) {
    Ir *ir = l->ir;
    const int width = 32 / count;
    const Scalars parts = scalars_new(l, count);
    for (int i = 0; i < count; i++) {
        Instr *field = bits_extract(ir, word, integer(ir, i * width), integer(ir, width),
                                    packing == SIGNED_FRACTION);
        Instr *fraction = opf(ir, IR_DIV, op1(ir, IR_FROM_INT, field), full_scale(packing, width));
        parts.at[i] =
            packing == HALF_FLOAT ? half_to_real(ir, field) : opf(ir, IR_GREATER, fraction, -1);
    }
    return parts;
}

Scalars call_builtin(const Lowering *l, const Node *node, const Scalars *arguments) {
    if (node->a->type->base == TYPE_OPAQUE) return call_lookup(l, node, arguments);
    const Packing packing = packings[node->builtin];
    if (packing && node->type->rows == 1) return scalar(l, pack(l->ir, packing, arguments[0]));
    if (packing) return unpack(l, packing, arguments[0].at[0], node->type->rows);
    const Scalars result = call_geometric(l, node, arguments);
    return result.count ? result : by_component(l, node, arguments);
}
