/* Functions of floats, in terms of the IR's operations. docs/engine.md gives their bounds.
 *
 * Hashes magnify the last bit of a sine, so these use the same polynomials and the same roundings
 * as llvmpipe, and a shader draws the same noise on both. */
#pragma once

#include "device/native/ir/build.h"

Instr *real_is_nan(Ir *ir, Instr *x);
Instr *real_is_infinite(Ir *ir, Instr *x);
/* Of a NaN and a number, these give the number. */
Instr *real_min(Ir *ir, Instr *a, Instr *b);
Instr *real_max(Ir *ir, Instr *a, Instr *b);
Instr *real_clamp(Ir *ir, Instr *x, float low, float high);
Instr *real_sign(Ir *ir, Instr *x);
Instr *real_fract(Ir *ir, Instr *x);
Instr *real_mod(Ir *ir, Instr *x, Instr *y);
Instr *real_inverse_sqrt(Ir *ir, Instr *x);
Instr *real_to_uint(Ir *ir, Instr *x);
/* The bits of x. A NaN that arithmetic made has the same ones on every CPU. */
Instr *real_bits(Ir *ir, Instr *x);

Instr *real_exp2(Ir *ir, Instr *x);
Instr *real_log2(Ir *ir, Instr *x);
Instr *real_exp(Ir *ir, Instr *x);
Instr *real_log(Ir *ir, Instr *x);
Instr *real_pow(Ir *ir, Instr *x, Instr *y);

Instr *real_sin(Ir *ir, Instr *x);
Instr *real_cos(Ir *ir, Instr *x);
Instr *real_tan(Ir *ir, Instr *x);
Instr *real_asin(Ir *ir, Instr *x);
Instr *real_acos(Ir *ir, Instr *x);
Instr *real_atan(Ir *ir, Instr *x);
Instr *real_atan2(Ir *ir, Instr *y, Instr *x);

Instr *real_sinh(Ir *ir, Instr *x);
Instr *real_cosh(Ir *ir, Instr *x);
Instr *real_tanh(Ir *ir, Instr *x);
Instr *real_asinh(Ir *ir, Instr *x);
Instr *real_acosh(Ir *ir, Instr *x);
Instr *real_atanh(Ir *ir, Instr *x);

typedef enum { ACROSS, UP } Direction;
/* The step to the right or up, within the pixel's own row or column of its quad; or, if `coarse`,
 * from the quad's first pixel. */
Instr *real_derivative(Ir *ir, Instr *x, Direction direction, bool coarse);
