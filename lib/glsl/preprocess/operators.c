#include "glsl/preprocess/operators.h"

Precedence precedence_of(const char *op) {
    const bool alone = op[0] && !op[1];
    const bool doubled = op[0] && op[1] == op[0] && !op[2];
    const bool with_equals = op[0] && op[1] == '=' && !op[2];
    switch (op[0]) {
    case '|': return doubled ? PRECEDENCE_OR : alone ? PRECEDENCE_BIT_OR : PRECEDENCE_NONE;
    case '^': return doubled ? PRECEDENCE_XOR : alone ? PRECEDENCE_BIT_XOR : PRECEDENCE_NONE;
    case '&': return doubled ? PRECEDENCE_AND : alone ? PRECEDENCE_BIT_AND : PRECEDENCE_NONE;
    case '=':
    case '!': return with_equals ? PRECEDENCE_EQUALITY : PRECEDENCE_NONE;
    case '<':
    case '>':
        return doubled                ? PRECEDENCE_SHIFT
               : alone || with_equals ? PRECEDENCE_ORDER
                                      : PRECEDENCE_NONE;
    case '+':
    case '-': return alone ? PRECEDENCE_SUM : PRECEDENCE_NONE;
    case '*':
    case '/':
    case '%': return alone ? PRECEDENCE_PRODUCT : PRECEDENCE_NONE;
    default: return PRECEDENCE_NONE;
    }
}

static int64_t compare(const char *op, int64_t a, int64_t b) {
    if (a == b) return op[1] == '=' && op[0] != '!';
    return op[0] == '!' || op[0] == (a < b ? '<' : '>');
}

bool apply_integer_operator(const char *op, int64_t a, int64_t b, int64_t *result) {
    switch (precedence_of(op)) {
    case PRECEDENCE_OR: *result = a || b; return true;
    case PRECEDENCE_XOR: *result = !a != !b; return true;
    case PRECEDENCE_AND: *result = a && b; return true;
    case PRECEDENCE_BIT_OR: *result = a | b; return true;
    case PRECEDENCE_BIT_XOR: *result = a ^ b; return true;
    case PRECEDENCE_BIT_AND: *result = a & b; return true;
    case PRECEDENCE_EQUALITY:
    case PRECEDENCE_ORDER: *result = compare(op, a, b); return true;
    case PRECEDENCE_SHIFT:
        if (b < 0 || b > 31) return false;
        *result = *op == '<' ? (int64_t)((uint64_t)a << b) : a >> b;
        return true;
    case PRECEDENCE_SUM: *result = *op == '+' ? a + b : a - b; return true;
    case PRECEDENCE_PRODUCT:
        if (*op != '*' && !b) return false;
        *result = *op == '*' ? (int64_t)((uint64_t)a * (uint64_t)b) : *op == '/' ? a / b : a % b;
        return true;
    default: return false;
    }
}
