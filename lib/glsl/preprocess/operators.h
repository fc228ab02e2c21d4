/* The operators, as the preprocessor and the language share them. */
#pragma once

#include "base/util.h"

/* clang-format off */
typedef enum {
    OP_NONE,
    /* Between two operands. */
    OP_COMMA, OP_OR, OP_XOR, OP_AND, OP_BIT_OR, OP_BIT_XOR, OP_BIT_AND,
    OP_EQUAL, OP_NOT_EQUAL, OP_LESS, OP_LESS_EQUAL, OP_GREATER, OP_GREATER_EQUAL,
    OP_SHIFT_LEFT, OP_SHIFT_RIGHT, OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE, OP_REMAINDER,
    /* With one. */
    OP_PLUS, OP_NEGATE, OP_NOT, OP_BIT_NOT, OP_INCREMENT, OP_DECREMENT,
    OP_COUNT
} Operator;
/* clang-format on */

/* Weakest first. */
typedef enum {
    PRECEDENCE_NONE,
    PRECEDENCE_COMMA,
    PRECEDENCE_ASSIGNMENT,
    PRECEDENCE_CHOICE,
    PRECEDENCE_OR,
    PRECEDENCE_XOR,
    PRECEDENCE_AND,
    PRECEDENCE_BIT_OR,
    PRECEDENCE_BIT_XOR,
    PRECEDENCE_BIT_AND,
    PRECEDENCE_EQUALITY,
    PRECEDENCE_ORDER,
    PRECEDENCE_SHIFT,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_UNARY,
    PRECEDENCE_POSTFIX
} Precedence;

/* What an operator takes, which decides what it gives. */
typedef enum {
    OPERANDS_ANY,      /* the comma */
    OPERANDS_LOGICAL,  /* single bools */
    OPERANDS_ALIKE,    /* two of any one type, giving a bool */
    OPERANDS_ORDERED,  /* single numbers, giving a bool */
    OPERANDS_NUMBERS,  /* scalars, vectors and matrices */
    OPERANDS_INTEGERS, /* whole scalars and vectors */
    OPERANDS_SHIFTED,  /* the same, but each keeps its own signedness */
} Operands;

typedef struct {
    const char *text;
    const char *assigning; /* its compound assignment, or NULL */
    Precedence precedence;
    Operands operands;
} OperatorRow;

extern const OperatorRow operators[OP_COUNT];

/* What one spelling can mean. "-" is both binary and unary. */
typedef struct {
    Operator binary, unary, assigning;
} OperatorMeanings;

OperatorMeanings operators_spelled(const char *text);
/* Operands fit 32 bits, and a unary operator ignores b. False if there is no result, as for a
 * division by zero. */
bool apply_integer_operator(Operator op, int64_t a, int64_t b, int64_t *result);
