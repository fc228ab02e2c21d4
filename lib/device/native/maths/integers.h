/* Functions of integers and of bits, in terms of the IR's operations. */
#pragma once

#include "device/native/ir/build.h"

Instr *int_abs(Ir *ir, Instr *x);
Instr *int_sign(Ir *ir, Instr *x);
Instr *int_remainder(Ir *ir, Instr *a, Instr *b, bool is_signed);
/* The upper half of the 64-bit product. */
Instr *int_high_product(Ir *ir, Instr *a, Instr *b, bool is_signed);

Instr *bit_count(Ir *ir, Instr *x);
Instr *bit_reverse(Ir *ir, Instr *x);
/* These two give -1 if there is no such bit. */
Instr *bit_lowest(Ir *ir, Instr *x);
Instr *bit_highest(Ir *ir, Instr *x, bool is_signed);
Instr *bits_extract(Ir *ir, Instr *x, Instr *offset, Instr *count, bool is_signed);
Instr *bits_insert(Ir *ir, Instr *base, Instr *insert, Instr *offset, Instr *count);

/* Between a float and the 16 bits of a half, rounding to the nearest. */
Instr *half_from_real(Ir *ir, Instr *x);
Instr *half_to_real(Ir *ir, Instr *half);

/* x = significand * 2^exponent, with the significand's size from 0.5 to 1. */
Instr *real_significand(Ir *ir, Instr *x);
Instr *real_exponent(Ir *ir, Instr *x);
Instr *real_scaled(Ir *ir, Instr *x, Instr *exponent);
