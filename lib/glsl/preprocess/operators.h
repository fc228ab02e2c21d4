/* Binary operators, as the preprocessor and the language share them. */
#pragma once

#include "base/util.h"

typedef enum {
    PRECEDENCE_NONE,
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
    PRECEDENCE_UNARY
} Precedence;

/* PRECEDENCE_NONE for assignments, the comma, and whatever is no binary operator. */
Precedence precedence_of(const char *op);
/* Operands fit 32 bits. False if there is no result, as for a division by zero. */
bool apply_integer_operator(const char *op, int64_t a, int64_t b, int64_t *result);
