#include "device/native/maths/integers.h"

static Instr *negated(Ir *ir, Instr *x) { return op2(ir, IR_ISUB, integer(ir, 0), x); }

Instr *int_abs(Ir *ir, Instr *x) { return op2(ir, IR_IMAX, x, negated(ir, x)); }

Instr *int_sign(Ir *ir, Instr *x) { return opi(ir, IR_IMIN, opi(ir, IR_IMAX, x, ~0U), 1); }

Instr *int_remainder(Ir *ir, Instr *a, Instr *b, bool is_signed) {
    /* As in a browser, the result then has the divisor's sign. */
    if (is_constant(b) && constant_of(b).i > 0 && !(b->number & (b->number - 1)))
        return opi(ir, IR_AND, a, b->number - 1);
    return op2(ir, IR_ISUB, a, op2(ir, IR_IMUL, op2(ir, is_signed ? IR_IDIV : IR_UDIV, a, b), b));
}

Instr *int_high_product(Ir *ir, Instr *a, Instr *b, bool is_signed) {
    const IrOp shift = is_signed ? IR_SAR : IR_SHR;
    Instr *a_low = opi(ir, IR_AND, a, 0xffff), *a_high = opi(ir, shift, a, 16);
    Instr *b_low = opi(ir, IR_AND, b, 0xffff), *b_high = opi(ir, shift, b, 16);
    Instr *lowest = opi(ir, IR_SHR, op2(ir, IR_IMUL, a_low, b_low), 16);
    Instr *first = op2(ir, IR_IADD, op2(ir, IR_IMUL, a_high, b_low), lowest);
    Instr *second = op2(ir, IR_IMUL, a_low, b_high);
    second = op2(ir, IR_IADD, second, opi(ir, IR_AND, first, 0xffff));
    Instr *sum = op2(ir, IR_IMUL, a_high, b_high);
    sum = op2(ir, IR_IADD, sum, opi(ir, shift, first, 16));
    return op2(ir, IR_IADD, sum, opi(ir, shift, second, 16));
}

/* ---- Bits ---- */

/* Every other group of 1, 2, 4, 8 and 16 bits. */
static const uint32_t groups[] = {0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0x0000ffff};

Instr *bit_count(Ir *ir, Instr *x) {
    for (int i = 0; i < COUNT(groups); i++) {
        Instr *upper = opi(ir, IR_AND, opi(ir, IR_SHR, x, 1U << i), groups[i]);
        x = op2(ir, IR_IADD, opi(ir, IR_AND, x, groups[i]), upper);
    }
    return x;
}

Instr *bit_reverse(Ir *ir, Instr *x) {
    for (int i = 0; i < COUNT(groups); i++) {
        Instr *upper = opi(ir, IR_AND, opi(ir, IR_SHR, x, 1U << i), groups[i]);
        x = op2(ir, IR_OR, opi(ir, IR_SHL, opi(ir, IR_AND, x, groups[i]), 1U << i), upper);
    }
    return x;
}

Instr *bit_highest(Ir *ir, Instr *x, bool is_signed) {
    if (is_signed) x = op2(ir, IR_XOR, x, opi(ir, IR_SAR, x, 31));
    for (uint32_t shift = 1; shift < 32; shift *= 2)
        x = op2(ir, IR_OR, x, opi(ir, IR_SHR, x, shift));
    return opi(ir, IR_ISUB, bit_count(ir, x), 1);
}

Instr *bit_lowest(Ir *ir, Instr *x) {
    return bit_highest(ir, op2(ir, IR_AND, x, negated(ir, x)), false);
}

Instr *bits_extract(Ir *ir, Instr *x, Instr *offset, Instr *count, bool is_signed) {
    Instr *spare = op2(ir, IR_ISUB, integer(ir, 32), count);
    Instr *at_top = op2(ir, IR_SHL, x, op2(ir, IR_ISUB, spare, offset));
    Instr *field = op2(ir, is_signed ? IR_SAR : IR_SHR, at_top, spare);
    return choose(ir, opi(ir, IR_IEQ, count, 0), integer(ir, 0), field);
}

Instr *bits_insert(Ir *ir, Instr *base, Instr *insert, Instr *offset, Instr *count) {
    Instr *ones = bits_extract(ir, bits(ir, ~0U), integer(ir, 0), count, false);
    Instr *mask = op2(ir, IR_SHL, ones, offset);
    Instr *differing = op2(ir, IR_XOR, base, op2(ir, IR_SHL, insert, offset));
    return op2(ir, IR_XOR, base, op2(ir, IR_AND, differing, mask));
}

/* ---- The parts of a float ---- */

enum {
    EXPONENT_BITS = 0x7f800000,
    REBIAS = (127 - 15) << 23,         /* from a half's exponent to a float's */
    SMALLEST_NORMAL_HALF = 0x38800000, /* as a float */
    HALF_INFINITY = 0x7c00,
    HALF_NAN = 0x7e00
};

Instr *half_from_real(Ir *ir, Instr *x) {
    Instr *size = op1(ir, IR_ABS, x), *word = op1(ir, IR_AS_INT, size);
    Instr *odd = opi(ir, IR_AND, opi(ir, IR_SHR, word, 13), 1);
    Instr *rounded = op2(ir, IR_IADD, opi(ir, IR_ISUB, word, REBIAS - 0xfff), odd);
    Instr *normal = opi(ir, IR_UMIN, opi(ir, IR_SHR, rounded, 13), HALF_INFINITY);
    Instr *tiny = op1(ir, IR_TO_INT, op1(ir, IR_ROUND, opf(ir, IR_MUL, size, 0x1p24F)));
    Instr *half = choose(ir, opi(ir, IR_ILT, word, SMALLEST_NORMAL_HALF), tiny, normal);
    Instr *sign = opi(ir, IR_AND, opi(ir, IR_SHR, op1(ir, IR_AS_INT, x), 16), 0x8000);
    half = op2(ir, IR_OR, half, sign);
    return choose(ir, op2(ir, IR_EQ, x, x), half, bits(ir, HALF_NAN));
}

Instr *half_to_real(Ir *ir, Instr *half) {
    Instr *size = opi(ir, IR_AND, half, 0x7fff), *moved = opi(ir, IR_SHL, size, 13);
    Instr *normal = opi(ir, IR_IADD, moved, REBIAS),
          *special = opi(ir, IR_OR, moved, EXPONENT_BITS);
    Instr *tiny = op1(ir, IR_AS_INT, opf(ir, IR_MUL, op1(ir, IR_FROM_INT, size), 0x1p-24F));
    Instr *word = choose(ir, opi(ir, IR_ILT, size, HALF_INFINITY), normal, special);
    word = choose(ir, opi(ir, IR_ILT, size, 0x400), tiny, word);
    Instr *sign = opi(ir, IR_SHL, opi(ir, IR_AND, half, 0x8000), 16);
    return op1(ir, IR_AS_FLOAT, op2(ir, IR_OR, word, sign));
}

Instr *real_significand(Ir *ir, Instr *x) {
    Instr *rest = opi(ir, IR_AND, op1(ir, IR_AS_INT, x), ~(uint32_t)EXPONENT_BITS);
    Instr *scaled = op1(ir, IR_AS_FLOAT, opi(ir, IR_OR, rest, 126 << 23));
    return choose(ir, opf(ir, IR_EQ, x, 0), x, scaled);
}

Instr *real_exponent(Ir *ir, Instr *x) {
    Instr *biased = opi(ir, IR_SHR, op1(ir, IR_AS_INT, op1(ir, IR_ABS, x)), 23);
    Instr *exponent = opi(ir, IR_ISUB, biased, 126);
    return choose(ir, opf(ir, IR_EQ, x, 0), integer(ir, 0), exponent);
}

/* In two steps, since the whole power may not fit a float though the result does. */
Instr *real_scaled(Ir *ir, Instr *x, Instr *exponent) {
    exponent = opi(ir, IR_IMIN, op2(ir, IR_IMAX, exponent, integer(ir, -252)), 254);
    Instr *steps[2] = {opi(ir, IR_SAR, exponent, 1)};
    steps[1] = op2(ir, IR_ISUB, exponent, steps[0]);
    for (int i = 0; i < COUNT(steps); i++)
        x = mul(ir, x, op1(ir, IR_AS_FLOAT, opi(ir, IR_SHL, opi(ir, IR_IADD, steps[i], 127), 23)));
    return x;
}
