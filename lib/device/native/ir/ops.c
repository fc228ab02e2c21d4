#include "device/native/ir/ops.h"

#include <math.h>

const OpRow op_rows[IR_OP_COUNT] = {
    [IR_ADD] = {"add", "ff", IR_FLOAT, 1, true},
    [IR_SUB] = {"sub", "ff", IR_FLOAT, 1, false},
    [IR_MUL] = {"mul", "ff", IR_FLOAT, 1, true},
    [IR_DIV] = {"div", "ff", IR_FLOAT, 6, false},
    [IR_FMA] = {"fma", "fff", IR_FLOAT, 1, true},
    [IR_NEG] = {"neg", "f", IR_FLOAT, 1, false},
    [IR_ABS] = {"abs", "f", IR_FLOAT, 1, false},
    [IR_SQRT] = {"sqrt", "f", IR_FLOAT, 8, false},
    [IR_FLOOR] = {"floor", "f", IR_FLOAT, 1, false},
    [IR_CEIL] = {"ceil", "f", IR_FLOAT, 1, false},
    [IR_TRUNC] = {"trunc", "f", IR_FLOAT, 1, false},
    [IR_ROUND] = {"round", "f", IR_FLOAT, 1, false},
    [IR_LESSER] = {"lesser", "ff", IR_FLOAT, 1, false},
    [IR_GREATER] = {"greater", "ff", IR_FLOAT, 1, false},
    [IR_LT] = {"lt", "ff", IR_BOOL, 1, false},
    [IR_LE] = {"le", "ff", IR_BOOL, 1, false},
    [IR_EQ] = {"eq", "ff", IR_BOOL, 1, true},
    [IR_TO_INT] = {"to_int", "f", IR_INT, 1, false},
    [IR_FROM_INT] = {"from_int", "i", IR_FLOAT, 1, false},
    [IR_FROM_UINT] = {"from_uint", "i", IR_FLOAT, 3, false},
    [IR_AS_INT] = {"as_int", "f", IR_INT, 0, false},
    [IR_AS_FLOAT] = {"as_float", "i", IR_FLOAT, 0, false},
    [IR_IADD] = {"iadd", "ii", IR_INT, 1, true},
    [IR_ISUB] = {"isub", "ii", IR_INT, 1, false},
    [IR_IMUL] = {"imul", "ii", IR_INT, 1, true},
    [IR_IDIV] = {"idiv", "ii", IR_INT, 20, false},
    [IR_UDIV] = {"udiv", "ii", IR_INT, 20, false},
    [IR_SHL] = {"shl", "ii", IR_INT, 1, false},
    [IR_SHR] = {"shr", "ii", IR_INT, 1, false},
    [IR_SAR] = {"sar", "ii", IR_INT, 1, false},
    [IR_IMIN] = {"imin", "ii", IR_INT, 1, true},
    [IR_IMAX] = {"imax", "ii", IR_INT, 1, true},
    [IR_UMIN] = {"umin", "ii", IR_INT, 1, true},
    [IR_UMAX] = {"umax", "ii", IR_INT, 1, true},
    [IR_ILT] = {"ilt", "ii", IR_BOOL, 1, false},
    [IR_ULT] = {"ult", "ii", IR_BOOL, 1, false},
    [IR_IEQ] = {"ieq", "ii", IR_BOOL, 1, true},
    [IR_AND] = {"and", "tt", IR_AS_LAST, 1, true},
    [IR_OR] = {"or", "tt", IR_AS_LAST, 1, true},
    [IR_XOR] = {"xor", "tt", IR_AS_LAST, 1, true},
    [IR_NOT] = {"not", "b", IR_BOOL, 0, false},
    [IR_SELECT] = {"select", "btt", IR_AS_LAST, 1, false},

    [IR_CONSTANT] = {"constant", "", IR_GIVEN, 0, false},
    [IR_UNIFORM] = {"uniform", "", IR_GIVEN, 0, false},
    [IR_FACT] = {"fact", "", IR_INT, 0, false},
    [IR_ARGUMENT] = {"argument", "", IR_GIVEN, 0, false},
    [IR_INPUT] = {"input", "", IR_GIVEN, 1, false},
    [IR_TABLE] = {"table", "i", IR_GIVEN, 12, false},
    [IR_TEXEL] = {"texel", "i", IR_GIVEN, 12, false},
    [IR_QUAD] = {"quad", "f", IR_FLOAT, 1, false},

    [IR_LOAD] = {"load", "i", IR_GIVEN, 12, false},
    [IR_STORE] = {"store", "it", IR_GIVEN, 20, false},
    [IR_OUTPUT] = {"output", "t", IR_GIVEN, 1, false},
    [IR_BLOCK] = {"block", "", IR_GIVEN, 0, false},
    [IR_LEAVE] = {"leave", "b", IR_GIVEN, 3, false},
    [IR_LOOP] = {"loop", "", IR_GIVEN, 0, false},
    [IR_REPEAT] = {"repeat", "", IR_GIVEN, 1, false},
    [IR_CALL] = {"call", "", IR_GIVEN, 10, false},
    [IR_RETURN] = {"return", "", IR_GIVEN, 0, false},
    [IR_RESULT] = {"result", "t", IR_GIVEN, 1, false},
    [IR_PHI] = {"phi", "", IR_GIVEN, 0, false},
};

static Word real(float value) { return (Word){.f = value}; }
static Word bits(uint32_t value) { return (Word){.u = value}; }
static Word flushed(Word x) { return x.u & 0x7f800000U ? x : bits(x.u & 0x80000000U); }

Word op_evaluate(IrOp op, Word a, Word b, Word c) {
    switch (op) {
    case IR_ADD: return real(a.f + b.f);
    case IR_SUB: return real(a.f - b.f);
    case IR_MUL: return real(a.f * b.f);
    case IR_DIV: return real(a.f / b.f);
    case IR_FMA: return real(fmaf(a.f, b.f, c.f));
    case IR_NEG: return bits(a.u ^ 0x80000000U);
    case IR_ABS: return bits(a.u & 0x7fffffffU);
    case IR_SQRT: return real(sqrtf(a.f));
    case IR_FLOOR: return real(floorf(a.f));
    case IR_CEIL: return real(ceilf(a.f));
    case IR_TRUNC: return real(truncf(a.f));
    case IR_ROUND: return real(rintf(a.f));
    case IR_LESSER: return flushed(a.f < b.f ? a : b);
    case IR_GREATER: return flushed(a.f > b.f ? a : b);
    case IR_LT: return bits(a.f < b.f);
    case IR_LE: return bits(a.f <= b.f);
    case IR_EQ: return bits(a.f == b.f);
    case IR_TO_INT: return (Word){.i = fabsf(a.f) < 0x1p31F ? (int32_t)a.f : INT32_MIN};
    case IR_FROM_INT: return real((float)a.i);
    case IR_FROM_UINT: return real((float)a.u);
    case IR_IADD: return bits(a.u + b.u);
    case IR_ISUB: return bits(a.u - b.u);
    case IR_IMUL: return bits(a.u * b.u);
    case IR_IDIV: return b.i == 0 || (a.i == INT32_MIN && b.i == -1) ? a : (Word){.i = a.i / b.i};
    case IR_UDIV: return b.u == 0 ? a : bits(a.u / b.u);
    case IR_SHL: return bits(a.u << (b.u & 31));
    case IR_SHR: return bits(a.u >> (b.u & 31));
    case IR_SAR: return (Word){.i = a.i >> (b.u & 31)};
    case IR_IMIN: return a.i < b.i ? a : b;
    case IR_IMAX: return a.i > b.i ? a : b;
    case IR_UMIN: return a.u < b.u ? a : b;
    case IR_UMAX: return a.u > b.u ? a : b;
    case IR_ILT: return bits(a.i < b.i);
    case IR_ULT: return bits(a.u < b.u);
    case IR_IEQ: return bits(a.u == b.u);
    case IR_AND: return bits(a.u & b.u);
    case IR_OR: return bits(a.u | b.u);
    case IR_XOR: return bits(a.u ^ b.u);
    case IR_NOT: return bits(!a.u);
    case IR_SELECT: return a.u ? b : c;
    default: return a; /* the two that change the type alone */
    }
}

#if defined __x86_64__
enum { FLUSH_BITS = 0x8040 }; /* FTZ and DAZ of MXCSR */
static uint64_t read_control(void) { return __builtin_ia32_stmxcsr(); }
void restore_denormals(uint64_t saved) { __builtin_ia32_ldmxcsr((unsigned)saved); }
#elif defined __aarch64__
enum { FLUSH_BITS = 1 << 24 }; /* FZ of FPCR */
static uint64_t read_control(void) {
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    return control;
}
void restore_denormals(uint64_t saved) { __asm__ volatile("msr fpcr, %0" : : "r"(saved)); }
#else
enum { FLUSH_BITS = 0 };
static uint64_t read_control(void) { return 0; }
void restore_denormals(uint64_t saved) { (void)saved; }
#endif

uint64_t flush_denormals(void) {
    const uint64_t saved = read_control();
    restore_denormals(saved | FLUSH_BITS);
    return saved;
}
