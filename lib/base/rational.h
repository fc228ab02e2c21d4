/* Exact times and rates. Results that do not fit 64 bits are rounded to 62 significant bits. */
#pragma once

#include "base/util.h"

typedef struct {
    int64_t num, den; /* in lowest terms; den is positive */
} Rational;

Rational ratio(int64_t num, int64_t den);
static inline Rational whole(int64_t n) { return (Rational){n, 1}; }
Rational ratio_add(Rational a, Rational b);
Rational ratio_sub(Rational a, Rational b);
Rational ratio_mul(Rational a, Rational b);
/* `b` must not be zero. */
Rational ratio_div(Rational a, Rational b);
/* The remainder in [0, period). */
Rational ratio_wrap(Rational a, Rational period);
int ratio_compare(Rational a, Rational b);
int64_t ratio_floor(Rational a);
int64_t ratio_ceil(Rational a);
double ratio_value(Rational a);
