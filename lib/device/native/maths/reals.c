#include "device/native/maths/reals.h"

#include <math.h>

#define SIGN_BIT 0x80000000U
#define HALF_PI ((float)M_PI_2)

static Instr *magnitude(Ir *ir, Instr *x) { return op1(ir, IR_ABS, x); }
static Instr *as_int(Ir *ir, Instr *x) { return op1(ir, IR_AS_INT, x); }
static Instr *as_float(Ir *ir, Instr *x) { return op1(ir, IR_AS_FLOAT, x); }

Instr *real_is_nan(Ir *ir, Instr *x) { return op1(ir, IR_NOT, op2(ir, IR_EQ, x, x)); }

Instr *real_is_infinite(Ir *ir, Instr *x) { return opf(ir, IR_EQ, magnitude(ir, x), INFINITY); }

static bool is_never_nan(const Instr *x, int depth) {
    if (is_constant(x)) return !isnan(constant_of(x).f);
    if (!depth--) return false;
    switch (x->op) {
    case IR_FROM_INT:
    case IR_FROM_UINT: return true;
    case IR_NEG:
    case IR_ABS:
    case IR_FLOOR: return is_never_nan(x->args[0], depth);
    case IR_LESSER:
    case IR_GREATER: return is_never_nan(x->args[1], depth);
    case IR_SELECT:
        /* The second form is extreme()'s own. */
        return is_never_nan(x->args[2], depth) &&
               (is_never_nan(x->args[1], depth) ||
                (x->args[0]->op == IR_EQ && x->args[0]->args[0] == x->args[0]->args[1] &&
                 (x->args[1]->op == IR_LESSER || x->args[1]->op == IR_GREATER) &&
                 x->args[1]->args[1] == x->args[0]->args[0]));
    default: return false;
    }
}

/* The operation gives its second operand if either is NaN, so one that cannot be goes there. */
static Instr *extreme(Ir *ir, IrOp op, Instr *a, Instr *b) {
    enum { DEPTH = 6 };
    if (is_never_nan(b, DEPTH)) return op2(ir, op, a, b);
    if (is_never_nan(a, DEPTH)) return op2(ir, op, b, a);
    if (is_fixed(a) && !is_fixed(b)) return extreme(ir, op, b, a);
    return choose(ir, op2(ir, IR_EQ, b, b), op2(ir, op, a, b), a);
}

Instr *real_min(Ir *ir, Instr *a, Instr *b) { return extreme(ir, IR_LESSER, a, b); }

Instr *real_max(Ir *ir, Instr *a, Instr *b) { return extreme(ir, IR_GREATER, a, b); }

Instr *real_clamp(Ir *ir, Instr *x, float low, float high) {
    return opf(ir, IR_LESSER, opf(ir, IR_GREATER, x, low), high);
}

/* A NaN stays one. */
static Instr *limited(Ir *ir, Instr *x, float low, float high) {
    return op2(ir, IR_GREATER, real(ir, low), op2(ir, IR_LESSER, real(ir, high), x));
}

Instr *real_sign(Ir *ir, Instr *x) {
    Instr *zero = real(ir, 0);
    return choose(ir, op2(ir, IR_LT, zero, x), real(ir, 1),
                  choose(ir, op2(ir, IR_LT, x, zero), real(ir, -1), zero));
}

Instr *real_fract(Ir *ir, Instr *x) { return sub(ir, x, op1(ir, IR_FLOOR, x)); }

Instr *real_mod(Ir *ir, Instr *x, Instr *y) {
    return sub(ir, x, mul(ir, y, op1(ir, IR_FLOOR, quotient(ir, x, y))));
}

Instr *real_inverse_sqrt(Ir *ir, Instr *x) {
    return quotient(ir, real(ir, 1), op1(ir, IR_SQRT, x));
}

Instr *real_to_uint(Ir *ir, Instr *x) {
    Instr *low = op1(ir, IR_TO_INT, x), *high = op1(ir, IR_TO_INT, opf(ir, IR_SUB, x, 0x1p31F));
    return op2(ir, IR_OR, low, op2(ir, IR_AND, high, opi(ir, IR_SAR, low, 31)));
}

Instr *real_bits(Ir *ir, Instr *x) {
    /* A NaN that was only moved may be a shader's packed data. */
    if (x->op > IR_GREATER) return as_int(ir, x);
    return choose(ir, real_is_nan(ir, x), bits(ir, 0x7fc00000U), as_int(ir, x));
}

/* ---- Exponents ---- */

/* Every `stride`th coefficient, lowest first, by Horner's rule. */
static Instr *horner(Ir *ir, Instr *x, const float *coefficients, int count, int stride) {
    int at = (count - 1) / stride * stride;
    Instr *sum = real(ir, coefficients[at]);
    while ((at -= stride) >= 0) sum = fused(ir, x, sum, real(ir, coefficients[at]));
    return sum;
}

/* The even and the odd terms are summed side by side, which halves the wait. */
static Instr *polynomial(Ir *ir, Instr *x, const float *coefficients, int count) {
    Instr *square = mul(ir, x, x), *even = horner(ir, square, coefficients, count, 2);
    return fused(ir, horner(ir, square, coefficients + 1, count - 1, 2), x, even);
}

Instr *real_exp2(Ir *ir, Instr *x) {
    static const float between_1_and_2[] = {1,
                                            0.693153073200168932794F,
                                            0.240153617044375388211F,
                                            0.0558263180532956664775F,
                                            0.00898934009049466391101F,
                                            0.00187757667519147912699F};
    x = limited(ir, x, -126.99999F, 128);
    Instr *below = op1(ir, IR_FLOOR, x);
    /* The sum has the biased exponent in its lowest bits. */
    Instr *power = opi(ir, IR_SHL, as_int(ir, opf(ir, IR_ADD, below, 0x1.8p23F + 127)), 23);
    return mul(ir, as_float(ir, power),
               polynomial(ir, sub(ir, x, below), between_1_and_2, COUNT(between_1_and_2)));
}

Instr *real_log2(Ir *ir, Instr *x) {
    static const float series[] = {2.88539009343309178325F, 0.961791550404184197881F,
                                   0.577440339438736392009F, 0.403343858251329912514F,
                                   0.406718052498846252698F};
    Instr *word = as_int(ir, x);
    Instr *biased = opi(ir, IR_SHR, as_int(ir, magnitude(ir, x)), 23);
    Instr *exponent = op1(ir, IR_FROM_INT, opi(ir, IR_ISUB, biased, 127));
    Instr *mantissa = as_float(ir, opi(ir, IR_OR, opi(ir, IR_AND, word, 0x7fffff), 0x3f800000));
    Instr *y = quotient(ir, opf(ir, IR_SUB, mantissa, 1), opf(ir, IR_ADD, mantissa, 1));
    Instr *result = fused(ir, y, polynomial(ir, mul(ir, y, y), series, COUNT(series)), exponent);
    result = choose(ir, opf(ir, IR_LT, x, INFINITY), result, x);
    result = choose(ir, opf(ir, IR_EQ, x, 0), real(ir, -INFINITY), result);
    return x->op == IR_ABS ? result : choose(ir, opf(ir, IR_LT, x, 0), real(ir, NAN), result);
}

Instr *real_exp(Ir *ir, Instr *x) { return real_exp2(ir, opf(ir, IR_MUL, x, (float)M_LOG2E)); }

Instr *real_log(Ir *ir, Instr *x) { return opf(ir, IR_MUL, real_log2(ir, x), (float)M_LN2); }

Instr *real_pow(Ir *ir, Instr *x, Instr *y) {
    return choose(ir, opf(ir, IR_EQ, x, 0), real(ir, 0),
                  real_exp2(ir, mul(ir, real_log2(ir, x), y)));
}

/* ---- Angles ---- */

/* Cephes's method. The angle is taken to within an eighth of a turn of an axis, in three steps that
 * together carry more bits than a float; that axis then picks the polynomial and the sign. */
static Instr *sine_or_cosine(Ir *ir, Instr *x, bool cosine) {
    static const float eighth_turn[] = {0.78515625F, 2.4187564849853515625e-4F,
                                        3.77489497744594108e-8F};
    static const float for_sine[] = {-1.6666654611e-1F, 8.3321608736e-3F, -1.9515295891e-4F};
    static const float for_cosine[] = {4.166664568298827e-2F, -1.388731625493765e-3F,
                                       2.443315711809948e-5F};
    Instr *rest = magnitude(ir, x);
    Instr *eighths = op1(ir, IR_TO_INT, opf(ir, IR_MUL, rest, (float)(4 / M_PI)));
    eighths = opi(ir, IR_AND, opi(ir, IR_IADD, eighths, 1), ~1U);
    for (int i = 0; i < COUNT(eighth_turn); i++)
        rest = fused(ir, op1(ir, IR_FROM_INT, eighths), real(ir, -eighth_turn[i]), rest);

    Instr *square = mul(ir, rest, rest);
    Instr *odd = fused(ir, mul(ir, horner(ir, square, for_sine, 3, 1), square), rest, rest);
    Instr *tail = mul(ir, mul(ir, horner(ir, square, for_cosine, 3, 1), square), square);
    Instr *even = opf(ir, IR_ADD, fused(ir, square, real(ir, -0.5F), tail), 1);

    Instr *on_x_axis = opi(ir, IR_IEQ, opi(ir, IR_AND, eighths, 2), 0);
    Instr *value = cosine ? choose(ir, on_x_axis, even, odd) : choose(ir, on_x_axis, odd, even);
    Instr *sign = cosine ? opi(ir, IR_SHL, opi(ir, IR_IADD, eighths, 2), 29)
                         : op2(ir, IR_XOR, as_int(ir, x), opi(ir, IR_SHL, eighths, 29));
    value = as_float(ir, op2(ir, IR_XOR, as_int(ir, value), opi(ir, IR_AND, sign, SIGN_BIT)));
    /* Infinity times zero is the NaN that such an angle should give. */
    return fused(ir, x, real(ir, 0), real_clamp(ir, value, -1, 1));
}

Instr *real_sin(Ir *ir, Instr *x) { return sine_or_cosine(ir, x, false); }

Instr *real_cos(Ir *ir, Instr *x) { return sine_or_cosine(ir, x, true); }

Instr *real_tan(Ir *ir, Instr *x) {
    Instr *sine = real_sin(ir, x);
    return quotient(ir, sine, real_cos(ir, x));
}

/* Abramowitz and Stegun's formula 4.4.46. */
Instr *real_asin(Ir *ir, Instr *x) {
    static const float series[] = {1.5707963050F, -0.2145988016F, 0.0889789874F, -0.0501743046F,
                                   0.0308918810F, -0.0170881256F, 0.0066700901F, -0.0012624911F};
    Instr *size = magnitude(ir, x), *root = op1(ir, IR_SQRT, sub(ir, real(ir, 1), size));
    Instr *from_pole = mul(ir, root, horner(ir, size, series, COUNT(series), 1));
    return mul(ir, real_sign(ir, x), sub(ir, real(ir, series[0]), from_pole));
}

Instr *real_acos(Ir *ir, Instr *x) { return sub(ir, real(ir, HALF_PI), real_asin(ir, x)); }

/* Of a tangent that is not negative. */
static Instr *arc_of(Ir *ir, Instr *tangent) {
    static const float series[] = {0.9999793128310355F, -0.3326756418091246F,
                                   0.1938924977115610F, -0.1173503194786851F,
                                   0.0536813784310406F, -0.0121323213173444F};
    Instr *power = quotient(ir, opf(ir, IR_LESSER, tangent, 1), opf(ir, IR_GREATER, tangent, 1));
    Instr *square = mul(ir, power, power), *sum = real(ir, 0);
    for (int i = 0; i < COUNT(series); i++, power = mul(ir, power, square))
        sum = add(ir, sum, opf(ir, IR_MUL, power, series[i]));
    Instr *beyond = add(ir, fused(ir, sum, real(ir, -2), real(ir, HALF_PI)), sum);
    return choose(ir, op2(ir, IR_LT, real(ir, 1), tangent), beyond, sum);
}

Instr *real_atan(Ir *ir, Instr *x) {
    Instr *arc = mul(ir, arc_of(ir, magnitude(ir, x)), real_sign(ir, x));
    return choose(ir, real_is_nan(ir, x), x, arc);
}

/* On the left half of the plane the axes trade places, so that nothing is divided by zero on the
 * y axis. */
Instr *real_atan2(Ir *ir, Instr *y, Instr *x) {
    Instr *left = opf(ir, IR_LE, x, 0), *width = magnitude(ir, x);
    Instr *above = choose(ir, left, width, y), *below = choose(ir, left, y, width);
    /* The reciprocal of a huge number would be flushed to zero. */
    Instr *scale =
        choose(ir, opf(ir, IR_LT, magnitude(ir, below), 1e18F), real(ir, 1), real(ir, 0.25F));
    Instr *reciprocal = quotient(ir, real(ir, 1), mul(ir, below, scale));
    Instr *tangent = choose(ir, op2(ir, IR_EQ, width, magnitude(ir, y)), real(ir, 1),
                            magnitude(ir, mul(ir, mul(ir, above, scale), reciprocal)));
    Instr *arc = add(ir, choose(ir, left, real(ir, HALF_PI), real(ir, 0)), arc_of(ir, tangent));
    arc = choose(ir, real_is_nan(ir, tangent), tangent, arc);
    Instr *downwards = op2(ir, IR_OR, opf(ir, IR_LT, y, 0), opf(ir, IR_LT, reciprocal, 0));
    return choose(ir, downwards, op1(ir, IR_NEG, arc), arc);
}

/* ---- Hyperbolic functions ---- */

/* e^x plus or minus e^-x. */
static Instr *both_ways(Ir *ir, IrOp op, Instr *x) {
    Instr *rising = real_exp(ir, x);
    return op2(ir, op, rising, real_exp(ir, op1(ir, IR_NEG, x)));
}

Instr *real_sinh(Ir *ir, Instr *x) { return opf(ir, IR_MUL, both_ways(ir, IR_SUB, x), 0.5F); }

Instr *real_cosh(Ir *ir, Instr *x) { return opf(ir, IR_MUL, both_ways(ir, IR_ADD, x), 0.5F); }

Instr *real_tanh(Ir *ir, Instr *x) {
    x = real_clamp(ir, x, -10, 10);
    Instr *difference = both_ways(ir, IR_SUB, x);
    return quotient(ir, difference, both_ways(ir, IR_ADD, x));
}

Instr *real_asinh(Ir *ir, Instr *x) {
    Instr *root = op1(ir, IR_SQRT, opf(ir, IR_ADD, mul(ir, x, x), 1));
    Instr *size = real_log(ir, add(ir, magnitude(ir, x), root));
    return mul(ir, real_sign(ir, x), size);
}

Instr *real_acosh(Ir *ir, Instr *x) {
    return real_log(ir, add(ir, x, op1(ir, IR_SQRT, opf(ir, IR_SUB, mul(ir, x, x), 1))));
}

Instr *real_atanh(Ir *ir, Instr *x) {
    Instr *above = opf(ir, IR_ADD, x, 1);
    return opf(ir, IR_MUL, real_log(ir, quotient(ir, above, sub(ir, real(ir, 1), x))), 0.5F);
}

/* ---- Derivatives ---- */

#define FROM(a, b, c, d) ((a) | (b) << 2 | (c) << 4 | (d) << 6)

Instr *real_derivative(Ir *ir, Instr *x, Direction direction, bool coarse) {
    static const uint32_t ends[2][2][2] = {
        [ACROSS] = {{FROM(0, 0, 2, 2), FROM(1, 1, 3, 3)}, {FROM(0, 0, 0, 0), FROM(1, 1, 1, 1)}},
        [UP] = {{FROM(0, 1, 0, 1), FROM(2, 3, 2, 3)}, {FROM(0, 0, 0, 0), FROM(2, 2, 2, 2)}}};
    Instr *start = ir_read(ir, IR_QUAD, IR_FLOAT, ends[direction][coarse][0], x);
    return sub(ir, ir_read(ir, IR_QUAD, IR_FLOAT, ends[direction][coarse][1], x), start);
}
