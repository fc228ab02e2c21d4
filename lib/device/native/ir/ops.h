/* The IR's operations. Every one is defined for all operands, to the bit, so that folding, the
 * interpreter and each instruction set agree. */
#pragma once

#include "base/util.h"

/* A bool is 0 or 1. */
typedef union {
    uint32_t u;
    int32_t i;
    float f;
} Word;

typedef enum { IR_FLOAT, IR_INT, IR_BOOL, IR_AS_LAST, IR_GIVEN } IrType;

/* clang-format off */
typedef enum {
    /* Arithmetic: the result follows from the operands. */
    IR_ADD, IR_SUB, IR_MUL, IR_DIV, IR_FMA, IR_NEG, IR_ABS, IR_SQRT,
    IR_FLOOR, IR_CEIL, IR_TRUNC, IR_ROUND,
    IR_LESSER,  /* a < b ? a : b, with a denormal as zero */
    IR_GREATER, /* a > b ? a : b, likewise */
    IR_LT, IR_LE, IR_EQ,
    IR_TO_INT, /* towards zero; INT32_MIN for what does not fit */
    IR_FROM_INT, IR_FROM_UINT, IR_AS_INT, IR_AS_FLOAT,
    IR_IADD, IR_ISUB, IR_IMUL,
    IR_IDIV, IR_UDIV, /* a, if b is 0 or the quotient does not fit */
    IR_SHL, IR_SHR, IR_SAR, /* by the low five bits of b */
    IR_IMIN, IR_IMAX, IR_UMIN, IR_UMAX, IR_ILT, IR_ULT, IR_IEQ,
    IR_AND, IR_OR, IR_XOR, /* of ints or of bools */
    IR_NOT, IR_SELECT,

    /* Reads, which have no effect either. Each has a `number`, and an index is clamped. */
    IR_CONSTANT,
    IR_UNIFORM,  /* one of the pass's numbers */
    IR_FACT,     /* image * FACT_COUNT + ImageFact */
    IR_ARGUMENT, /* a GangArgument */
    IR_INPUT,    /* a Plane */
    IR_TABLE,    /* item a of a table */
    IR_TEXEL,    /* texel a of image `number` / 4: four bytes as an int, or float `number` % 4 */
    IR_QUAD,     /* a, as another pixel of the 2x2 quad has it: two bits for each pixel */

    /* These keep their order. */
    IR_LOAD,   /* element a of an array */
    IR_STORE,  /* b to element a of an array */
    IR_OUTPUT, /* a to a Plane */
    IR_BLOCK, IR_LEAVE, IR_LOOP, IR_REPEAT, IR_CALL, IR_RETURN, /* see ir.h */
    IR_RESULT, /* result `number` of the call a */
    IR_PHI,
    IR_OP_COUNT
} IrOp;
/* clang-format on */

typedef struct {
    const char *name;
    const char *operands; /* f, i or b for each; t is any type, the same for each t */
    IrType result;
    int cost; /* in simple instructions */
    bool commutes;
} OpRow;

extern const OpRow op_rows[IR_OP_COUNT];

static inline bool is_arithmetic(IrOp op) { return op < IR_CONSTANT; }
static inline bool is_pure(IrOp op) { return op < IR_LOAD; }
static inline bool is_control(IrOp op) { return op >= IR_BLOCK && op <= IR_RETURN; }

Word op_evaluate(IrOp op, Word a, Word b, Word c);

/* Arithmetic takes and gives numbers too small to be normal as zero. This makes the calling thread
 * do so, and returns what restores it. */
uint64_t flush_denormals(void);
void restore_denormals(uint64_t saved);
