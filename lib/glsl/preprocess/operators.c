#include "glsl/preprocess/operators.h"

const OperatorRow operators[OP_COUNT] = {
    [OP_NONE] = {"", NULL, PRECEDENCE_NONE, OPERANDS_ANY},
    [OP_COMMA] = {",", NULL, PRECEDENCE_COMMA, OPERANDS_ANY},
    [OP_OR] = {"||", NULL, PRECEDENCE_OR, OPERANDS_LOGICAL},
    [OP_XOR] = {"^^", NULL, PRECEDENCE_XOR, OPERANDS_LOGICAL},
    [OP_AND] = {"&&", NULL, PRECEDENCE_AND, OPERANDS_LOGICAL},
    [OP_BIT_OR] = {"|", "|=", PRECEDENCE_BIT_OR, OPERANDS_INTEGERS},
    [OP_BIT_XOR] = {"^", "^=", PRECEDENCE_BIT_XOR, OPERANDS_INTEGERS},
    [OP_BIT_AND] = {"&", "&=", PRECEDENCE_BIT_AND, OPERANDS_INTEGERS},
    [OP_EQUAL] = {"==", NULL, PRECEDENCE_EQUALITY, OPERANDS_ALIKE},
    [OP_NOT_EQUAL] = {"!=", NULL, PRECEDENCE_EQUALITY, OPERANDS_ALIKE},
    [OP_LESS] = {"<", NULL, PRECEDENCE_ORDER, OPERANDS_ORDERED},
    [OP_LESS_EQUAL] = {"<=", NULL, PRECEDENCE_ORDER, OPERANDS_ORDERED},
    [OP_GREATER] = {">", NULL, PRECEDENCE_ORDER, OPERANDS_ORDERED},
    [OP_GREATER_EQUAL] = {">=", NULL, PRECEDENCE_ORDER, OPERANDS_ORDERED},
    [OP_SHIFT_LEFT] = {"<<", "<<=", PRECEDENCE_SHIFT, OPERANDS_SHIFTED},
    [OP_SHIFT_RIGHT] = {">>", ">>=", PRECEDENCE_SHIFT, OPERANDS_SHIFTED},
    [OP_ADD] = {"+", "+=", PRECEDENCE_SUM, OPERANDS_NUMBERS},
    [OP_SUBTRACT] = {"-", "-=", PRECEDENCE_SUM, OPERANDS_NUMBERS},
    [OP_MULTIPLY] = {"*", "*=", PRECEDENCE_PRODUCT, OPERANDS_NUMBERS},
    [OP_DIVIDE] = {"/", "/=", PRECEDENCE_PRODUCT, OPERANDS_NUMBERS},
    [OP_REMAINDER] = {"%", "%=", PRECEDENCE_PRODUCT, OPERANDS_INTEGERS},
    [OP_PLUS] = {"+", NULL, PRECEDENCE_UNARY, OPERANDS_NUMBERS},
    [OP_NEGATE] = {"-", NULL, PRECEDENCE_UNARY, OPERANDS_NUMBERS},
    [OP_NOT] = {"!", NULL, PRECEDENCE_UNARY, OPERANDS_LOGICAL},
    [OP_BIT_NOT] = {"~", NULL, PRECEDENCE_UNARY, OPERANDS_INTEGERS},
    [OP_INCREMENT] = {"++", NULL, PRECEDENCE_UNARY, OPERANDS_NUMBERS},
    [OP_DECREMENT] = {"--", NULL, PRECEDENCE_UNARY, OPERANDS_NUMBERS},
};

OperatorMeanings operators_spelled(const char *text) {
    OperatorMeanings meanings = {OP_NONE, OP_NONE, OP_NONE};
    if (is_letter(*text) || is_digit(*text)) return meanings;
    for (Operator op = OP_COMMA; op < OP_COUNT; op++) {
        const OperatorRow *row = &operators[op];
        if (same(text, row->text))
            *(row->precedence == PRECEDENCE_UNARY ? &meanings.unary : &meanings.binary) = op;
        if (same(text, row->assigning)) meanings.assigning = op;
    }
    return meanings;
}

static int64_t integer_result(Operator op, int64_t a, int64_t b) {
    switch (op) {
    case OP_OR: return a || b;
    case OP_XOR: return !a != !b;
    case OP_AND: return a && b;
    case OP_BIT_OR: return a | b;
    case OP_BIT_XOR: return a ^ b;
    case OP_BIT_AND: return a & b;
    case OP_EQUAL: return a == b;
    case OP_NOT_EQUAL: return a != b;
    case OP_LESS: return a < b;
    case OP_LESS_EQUAL: return a <= b;
    case OP_GREATER: return a > b;
    case OP_GREATER_EQUAL: return a >= b;
    case OP_SHIFT_LEFT: return (int64_t)((uint64_t)a << b);
    case OP_SHIFT_RIGHT: return a >> b;
    case OP_ADD: return a + b;
    case OP_SUBTRACT: return a - b;
    case OP_MULTIPLY: return (int64_t)((uint64_t)a * (uint64_t)b);
    case OP_DIVIDE: return a / b;
    case OP_REMAINDER: return a % b;
    case OP_PLUS: return a;
    case OP_NEGATE: return -a;
    case OP_NOT: return !a;
    case OP_BIT_NOT: return ~a;
    default: return b;
    }
}

bool apply_integer_operator(Operator op, int64_t a, int64_t b, int64_t *result) {
    if ((op == OP_DIVIDE || op == OP_REMAINDER) && !b) return false;
    if ((op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT) && (b < 0 || b > 31)) return false;
    *result = integer_result(op, a, b);
    return true;
}
