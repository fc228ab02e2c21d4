#include "base/rational.h"

__extension__ typedef __int128 Wide;

static Wide magnitude(Wide x) { return x < 0 ? -x : x; }

static Rational reduce(Wide num, Wide den) {
    if (den < 0) {
        num = -num;
        den = -den;
    }
    Wide divisor = magnitude(num);
    for (Wide rest = den; rest;) {
        const Wide next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    if (divisor) {
        num /= divisor;
        den /= divisor;
    }
    while (magnitude(num) >> 62 || den >> 62) {
        num /= 2;
        den /= 2;
    }
    return (Rational){(int64_t)num, den ? (int64_t)den : 1};
}

Rational ratio(int64_t num, int64_t den) { return reduce(num, den); }

Rational ratio_add(Rational a, Rational b) {
    return reduce((Wide)a.num * b.den + (Wide)b.num * a.den, (Wide)a.den * b.den);
}

Rational ratio_sub(Rational a, Rational b) { return ratio_add(a, (Rational){-b.num, b.den}); }

Rational ratio_mul(Rational a, Rational b) {
    return reduce((Wide)a.num * b.num, (Wide)a.den * b.den);
}

Rational ratio_div(Rational a, Rational b) {
    return reduce((Wide)a.num * b.den, (Wide)a.den * b.num);
}

Rational ratio_wrap(Rational a, Rational period) {
    return ratio_sub(a, ratio_mul(period, whole(ratio_floor(ratio_div(a, period)))));
}

int ratio_compare(Rational a, Rational b) {
    const Wide left = (Wide)a.num * b.den, right = (Wide)b.num * a.den;
    return (left > right) - (left < right);
}

int64_t ratio_floor(Rational a) { return a.num / a.den - (a.num % a.den < 0); }

int64_t ratio_ceil(Rational a) { return a.num / a.den + (a.num % a.den > 0); }

double ratio_value(Rational a) { return (double)((long double)a.num / (long double)a.den); }
