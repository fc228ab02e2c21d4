/* Values of constant expressions, for array lengths, loop counts and smoothstep's edges. */
#include "base/text.h"
#include "glsl/preprocess/operators.h"
#include "glsl/syntax/tree.h"

#include <math.h>

/* Rounds a value as storing it in `base` would. */
static bool convert(BaseType base, double *value) {
    if (!isfinite(*value) || fabs(*value) > 1e18) return false;
    if (base == TYPE_BOOL) *value = *value != 0;
    if (base == TYPE_INT) *value = (int32_t)(int64_t)*value;
    if (base == TYPE_UINT) *value = (uint32_t)(int64_t)*value;
    if (base == TYPE_FLOAT) *value = (float)*value;
    return true;
}

/* The value with a scalar repeated in every component. */
static bool spread_value(const Node *node, double numbers[4]) {
    if (!node || !constant_value(node, numbers)) return false;
    for (int i = node->type->rows; i < 4; i++) numbers[i] = numbers[0];
    return true;
}

static bool binary_value(const Node *node, double out[4]) {
    double a[4] = {0}, b[4] = {0};
    if (!spread_value(node->a, a) || !spread_value(node->b, b)) return false;
    const bool integers = node->a->type->base < TYPE_FLOAT && node->b->type->base < TYPE_FLOAT;
    if (node->type->base == TYPE_BOOL && node->a->type->rows > 1) return false;
    if (!integers && !word_in(node->text, "+|-|*|/")) return false;
    for (int i = 0; i < node->type->rows; i++) {
        int64_t result = 0;
        const char op = *node->text;
        if (integers && !apply_integer_operator(node->text, (int64_t)a[i], (int64_t)b[i], &result))
            return false;
        if (op == '/' && b[i] == 0) return false;
        out[i] = integers    ? (double)(uint32_t)result
                 : op == '+' ? a[i] + b[i]
                 : op == '-' ? a[i] - b[i]
                 : op == '*' ? a[i] * b[i]
                             : a[i] / b[i];
    }
    return true;
}

static bool constructed_value(const Node *node, double out[4]) {
    if (node->a && !node->a->next) return spread_value(node->a, out);
    int filled = 0;
    for (const Node *argument = node->a; argument; argument = argument->next) {
        double part[4] = {0};
        if (!constant_value(argument, part)) return false;
        for (int i = 0; i < argument->type->rows && filled < 4; i++) out[filled++] = part[i];
    }
    return filled >= node->type->rows;
}

static bool swizzled_value(const Node *node, double out[4]) {
    static const char letters[] = "xyzwrgbastpq";
    double whole_value[4] = {0};
    if (!constant_value(node->a, whole_value)) return false;
    for (int i = 0; i < node->type->rows; i++) {
        const char *letter = strchr(letters, node->text[i]);
        if (!letter) return false;
        out[i] = whole_value[(letter - letters) % 4];
    }
    return true;
}

static bool called_value(const Node *node, double out[4]) {
    double a[4] = {0}, b[4] = {0};
    const int which = word_index(node->text, "abs|floor|ceil|min|max");
    if (which < 0 || !spread_value(node->a, a) || (which > 2 && !spread_value(node->a->next, b)))
        return false;
    for (int i = 0; i < node->type->rows; i++) {
        const double results[] = {fabs(a[i]), floor(a[i]), ceil(a[i]), fmin(a[i], b[i]),
                                  fmax(a[i], b[i])};
        out[i] = results[which];
    }
    return true;
}

static bool raw_value(const Node *node, double out[4]) {
    switch (node->kind) {
    case NODE_LITERAL:
        out[0] = node->type->base == TYPE_BOOL   ? same(node->text, "true")
                 : node->type->base < TYPE_FLOAT ? (double)strtoull(node->text, NULL, 0)
                                                 : strtod(node->text, NULL);
        return true;
    case NODE_NAME:
        if (node->symbol) memcpy(out, node->symbol->numbers, sizeof node->symbol->numbers);
        return node->symbol && node->symbol->known;
    case NODE_BRACKETS: return constant_value(node->a, out);
    case NODE_PREFIX:
        if (!constant_value(node->a, out)) return false;
        for (int i = 0; i < node->type->rows; i++)
            out[i] = *node->text == '-'   ? -out[i]
                     : *node->text == '~' ? -out[i] - 1
                     : *node->text == '!' ? out[i] == 0
                                          : out[i];
        return true;
    case NODE_LENGTH: out[0] = node->a->type->length; return out[0] > 0;
    case NODE_CHOICE:
        return constant_value(node->a, out) && constant_value(out[0] != 0 ? node->b : node->c, out);
    case NODE_BINARY: return binary_value(node, out);
    case NODE_CONSTRUCT: return constructed_value(node, out);
    case NODE_FIELD: return swizzled_value(node, out);
    case NODE_CALL: return called_value(node, out);
    default: return false;
    }
}

bool constant_value(const Node *node, double numbers[4]) {
    if (!node->constant || !type_is_numeric(node->type) || node->type->columns > 1) return false;
    memset(numbers, 0, 4 * sizeof *numbers);
    if (!raw_value(node, numbers)) return false;
    for (int i = 0; i < node->type->rows; i++)
        if (!convert(node->type->base, &numbers[i])) return false;
    return true;
}

bool may_be_zero(const Node *node) {
    double value[4] = {0};
    if (!constant_value(node, value)) return true;
    for (int i = 0; i < node->type->rows; i++)
        if (value[i] == 0) return true;
    return false;
}
