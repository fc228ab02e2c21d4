#include "glsl/syntax/fold_builtin.h"

#include <math.h>

static double (*const from_libm[BUILTIN_COUNT])(double) = {
    [BUILTIN_SIN] = sin,     [BUILTIN_COS] = cos,     [BUILTIN_TAN] = tan,
    [BUILTIN_ASIN] = asin,   [BUILTIN_ACOS] = acos,   [BUILTIN_SINH] = sinh,
    [BUILTIN_COSH] = cosh,   [BUILTIN_TANH] = tanh,   [BUILTIN_ASINH] = asinh,
    [BUILTIN_ACOSH] = acosh, [BUILTIN_ATANH] = atanh, [BUILTIN_EXP] = exp,
    [BUILTIN_LOG] = log,     [BUILTIN_EXP2] = exp2,   [BUILTIN_LOG2] = log2,
    [BUILTIN_SQRT] = sqrt,   [BUILTIN_ABS] = fabs,    [BUILTIN_FLOOR] = floor,
    [BUILTIN_TRUNC] = trunc, [BUILTIN_ROUND] = rint,  [BUILTIN_ROUND_EVEN] = rint,
    [BUILTIN_CEIL] = ceil,
};

typedef union {
    float real;
    uint32_t bits;
} Word;

static uint32_t bits_of(double whole) { return (uint32_t)(int64_t)whole; }

static double clamp(double x, double low, double high) { return fmin(fmax(x, low), high); }

/* ---- One component at a time ---- */

static const Node *last_argument(const Node *call) {
    const Node *last = call->a;
    while (last->next) last = last->next;
    return last;
}

static double fold_bit_field(const Node *call, const double x[4]) {
    const bool inserts = call->builtin == BUILTIN_BITFIELD_INSERT;
    const double offset = x[1 + inserts], width = x[2 + inserts];
    if (offset < 0 || width < 0 || offset + width > 32) return NAN;
    const uint64_t mask = ((uint64_t)1 << (int)width) - 1, base = bits_of(x[0]);
    if (inserts)
        return (double)((base & ~(mask << (int)offset)) | (bits_of(x[1]) & mask) << (int)offset);
    const uint64_t field = base >> (int)offset & mask;
    const bool negative = call->type->base == TYPE_INT && field > mask / 2;
    return (double)field - (negative ? (double)mask + 1 : 0);
}

static double reversed(uint32_t bits) {
    uint32_t result = 0;
    for (int i = 0; i < 32; i++) result = result << 1 | (bits >> i & 1);
    return result;
}

static double highest_bit(uint32_t bits) { return bits ? 31 - __builtin_clz(bits) : -1; }

static double smooth(double t) { return t * t * (3 - 2 * t); }

static double fold_component(const Node *call, const double x[4]) {
    if (from_libm[call->builtin]) return from_libm[call->builtin](x[0]);
    switch (call->builtin) {
    case BUILTIN_RADIANS: return x[0] * (M_PI / 180);
    case BUILTIN_DEGREES: return x[0] * (180 / M_PI);
    case BUILTIN_ATAN: return call->a->next ? atan2(x[0], x[1]) : atan(x[0]);
    case BUILTIN_POW: return pow(fabs(x[0]), x[1]);
    case BUILTIN_INVERSE_SQRT: return 1 / sqrt(x[0]);
    case BUILTIN_SIGN: return (x[0] > 0) - (x[0] < 0);
    case BUILTIN_FRACT: return x[0] - floor(x[0]);
    case BUILTIN_MOD: return x[0] - x[1] * floor(x[0] / x[1]);
    case BUILTIN_MIN: return fmin(x[0], x[1]);
    case BUILTIN_MAX: return fmax(x[0], x[1]);
    case BUILTIN_CLAMP: return clamp(x[0], x[1], x[2]);
    case BUILTIN_MIX:
        if (last_argument(call)->type->base == TYPE_BOOL) return x[x[2] != 0];
        return x[0] * (1 - x[2]) + x[1] * x[2];
    case BUILTIN_STEP: return x[1] >= x[0];
    case BUILTIN_SMOOTHSTEP: return smooth(clamp((x[2] - x[0]) / (x[1] - x[0]), 0, 1));
    case BUILTIN_ISNAN: return isnan(x[0]);
    case BUILTIN_ISINF: return isinf(x[0]);
    case BUILTIN_FMA: return fma(x[0], x[1], x[2]);
    case BUILTIN_LDEXP: return ldexp(x[0], (int)x[1]);
    case BUILTIN_FLOAT_BITS_TO_INT:
    case BUILTIN_FLOAT_BITS_TO_UINT: return (Word){.real = (float)x[0]}.bits;
    case BUILTIN_INT_BITS_TO_FLOAT:
    case BUILTIN_UINT_BITS_TO_FLOAT: return (Word){.bits = bits_of(x[0])}.real;
    case BUILTIN_MATRIX_COMP_MULT: return x[0] * x[1];
    case BUILTIN_LESS_THAN: return x[0] < x[1];
    case BUILTIN_LESS_THAN_EQUAL: return x[0] <= x[1];
    case BUILTIN_GREATER_THAN: return x[0] > x[1];
    case BUILTIN_GREATER_THAN_EQUAL: return x[0] >= x[1];
    case BUILTIN_EQUAL: return x[0] == x[1];
    case BUILTIN_NOT_EQUAL: return x[0] != x[1];
    case BUILTIN_NOT: return x[0] == 0;
    case BUILTIN_BITFIELD_EXTRACT:
    case BUILTIN_BITFIELD_INSERT: return fold_bit_field(call, x);
    case BUILTIN_BITFIELD_REVERSE: return reversed(bits_of(x[0]));
    case BUILTIN_BIT_COUNT: return __builtin_popcount(bits_of(x[0]));
    case BUILTIN_FIND_LSB: return highest_bit(bits_of(x[0]) & (0U - bits_of(x[0])));
    case BUILTIN_FIND_MSB: return highest_bit(bits_of(x[0] < 0 ? -1 - x[0] : x[0]));
    default: return NAN;
    }
}

static void fold_components(const Node *call, double *out) {
    for (int i = 0; i < type_components(call->type); i++) {
        double x[4] = {0};
        int count = 0;
        for (const Node *argument = call->a; argument; argument = argument->next)
            x[count++] = argument->value[argument->type->rows > 1 ? i : 0];
        out[i] = fold_component(call, x);
    }
}

/* ---- Packing ---- */

typedef enum { PACKED_UNORM, PACKED_SNORM, PACKED_HALF } Packing;

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7c00, HALF_NAN = 0x7e00 };

static uint32_t half_from(double x) {
    if (isnan(x)) return HALF_NAN;
    const double size = fmin(fabs(x), 65536);
    const int exponent = size < 0x1p-14 ? -14 : ilogb(size);
    /* The leading 1 is added to the exponent's bits, and so is a carry from rounding. */
    const double bits = (exponent + 14) * 1024 + rint(ldexp(size, 10 - exponent));
    return (uint32_t)bits | (signbit(x) ? HALF_SIGN : 0U);
}

static double from_half(uint32_t bits) {
    const int rest = (int)(bits & ~(uint32_t)HALF_SIGN), exponent = rest >> 10;
    double size = exponent ? ldexp(1024 + (rest & 1023), exponent - 25) : ldexp(rest, -24);
    if (rest >= HALF_INFINITY) size = rest == HALF_INFINITY ? INFINITY : NAN;
    return bits & HALF_SIGN ? -size : size;
}

static double pack(Packing packing, const Node *vector) {
    const int width = 32 / vector->type->rows;
    const uint32_t mask = (1U << width) - 1, most = packing == PACKED_SNORM ? mask / 2 : mask;
    uint32_t word = 0;
    for (int i = 0; i < vector->type->rows; i++) {
        const double x = vector->value[i], least = packing == PACKED_SNORM ? -1 : 0;
        const uint32_t bits =
            packing == PACKED_HALF ? half_from(x) : bits_of(rint(clamp(x, least, 1) * most));
        word |= (bits & mask) << i * width;
    }
    return word;
}

static void unpack(Packing packing, const Node *call, double *out) {
    const int width = 32 / call->type->rows;
    const uint32_t mask = (1U << width) - 1, most = packing == PACKED_SNORM ? mask / 2 : mask;
    for (int i = 0; i < call->type->rows; i++) {
        const uint32_t bits = bits_of(call->a->value[0]) >> i * width & mask;
        const double whole = bits > most ? (double)bits - mask - 1 : bits;
        out[i] = packing == PACKED_HALF ? from_half(bits) : fmax(whole / most, -1);
    }
}

/* ---- Vectors and matrices ---- */

static double dot(const double *a, const double *b, int n) {
    double sum = 0;
    for (int i = 0; i < n; i++) sum += a[i] * b[i];
    return sum;
}

/* out = s a + t b */
static void blend(double *out, double s, const double *a, double t, const double *b, int n) {
    for (int i = 0; i < n; i++) out[i] = s * a[i] + t * b[i];
}

static double determinant(const double *m, int n);

static double cofactor(const double *m, int n, int column, int row) {
    double minor[9] = {0};
    int count = 0;
    for (int i = 0; i < n * n; i++)
        if (i / n != column && i % n != row) minor[count++] = m[i];
    return ((column + row) % 2 ? -1 : 1) * determinant(minor, n - 1);
}

static double determinant(const double *m, int n) {
    double sum = n == 0;
    for (int row = 0; row < n; row++) sum += m[row] * cofactor(m, n, 0, row);
    return sum;
}

static void refract(double *out, const double *in, const double *normal, double eta, int n) {
    const double cosine = dot(normal, in, n), k = 1 - eta * eta * (1 - cosine * cosine);
    if (k >= 0) blend(out, eta, in, -(eta * cosine + sqrt(k)), normal, n);
}

bool fold_builtin(const Node *call, double *out) {
    const Node *second = call->a->next ? call->a->next : call->a;
    const Node *third = second->next ? second->next : second;
    const double *a = call->a->value, *b = second->value, *c = third->value;
    const int n = call->a->type->rows, rows = call->type->rows, count = type_components(call->type);
    double scratch[4] = {0};
    switch (call->builtin) {
    case BUILTIN_PACK_UNORM_2X16:
    case BUILTIN_PACK_UNORM_4X8: *out = pack(PACKED_UNORM, call->a); break;
    case BUILTIN_PACK_SNORM_2X16:
    case BUILTIN_PACK_SNORM_4X8: *out = pack(PACKED_SNORM, call->a); break;
    case BUILTIN_PACK_HALF_2X16: *out = pack(PACKED_HALF, call->a); break;
    case BUILTIN_UNPACK_UNORM_2X16:
    case BUILTIN_UNPACK_UNORM_4X8: unpack(PACKED_UNORM, call, out); break;
    case BUILTIN_UNPACK_SNORM_2X16:
    case BUILTIN_UNPACK_SNORM_4X8: unpack(PACKED_SNORM, call, out); break;
    case BUILTIN_UNPACK_HALF_2X16: unpack(PACKED_HALF, call, out); break;
    case BUILTIN_PACK_DOUBLE_2X32:
    case BUILTIN_UNPACK_DOUBLE_2X32: return false;
    case BUILTIN_LENGTH: *out = sqrt(dot(a, a, n)); break;
    case BUILTIN_DISTANCE:
        blend(scratch, 1, a, -1, b, n);
        *out = sqrt(dot(scratch, scratch, n));
        break;
    case BUILTIN_DOT: *out = dot(a, b, n); break;
    case BUILTIN_CROSS:
        for (int i = 0; i < 3; i++)
            out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
        break;
    case BUILTIN_NORMALIZE: blend(out, 1 / sqrt(dot(a, a, n)), a, 0, scratch, n); break;
    case BUILTIN_FACEFORWARD: blend(out, dot(c, b, n) < 0 ? 1 : -1, a, 0, scratch, n); break;
    case BUILTIN_REFLECT: blend(out, 1, a, -2 * dot(b, a, n), b, n); break;
    case BUILTIN_REFRACT: refract(out, a, b, *c, n); break;
    case BUILTIN_OUTER_PRODUCT:
        for (int i = 0; i < count; i++) out[i] = a[i % rows] * b[i / rows];
        break;
    case BUILTIN_TRANSPOSE:
        for (int i = 0; i < count; i++) out[i] = a[i % rows * n + i / rows];
        break;
    case BUILTIN_DETERMINANT: *out = determinant(a, n); break;
    case BUILTIN_INVERSE:
        for (int i = 0; i < count; i++) out[i] = cofactor(a, n, i % n, i / n) / determinant(a, n);
        break;
    case BUILTIN_ANY: *out = dot(a, a, n) > 0; break;
    case BUILTIN_ALL: *out = dot(a, a, n) == n; break;
    default: fold_components(call, out);
    }
    return true;
}
