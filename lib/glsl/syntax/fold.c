#include "glsl/syntax/fold.h"

#include "glsl/syntax/fold_builtin.h"

#include <math.h>

/* Constants made of constants can double in size at each step. No array length needs such a one. */
enum { MOST_FOLDED_COMPONENTS = 1 << 18 };

/* Rounds or wraps a number as storing it in `base` would. False if that has no result. */
static bool store_as(BaseType base, double *value) {
    if (base == TYPE_BOOL) *value = *value != 0;
    if (base == TYPE_FLOAT) *value = (float)*value;
    if (base != TYPE_INT && base != TYPE_UINT) return true;
    if (!(fabs(*value) < 1e18)) return false;
    const uint32_t bits = (uint32_t)(int64_t)*value;
    *value = base == TYPE_INT ? (double)(int32_t)bits : (double)bits;
    return true;
}

/* A scalar stands for each component. */
static double component(const Node *node, int i) {
    return node->value[node->type->rows > 1 ? i : 0];
}

static double real_result(Operator op, double a, double b) {
    switch (op) {
    case OP_LESS: return a < b;
    case OP_LESS_EQUAL: return a <= b;
    case OP_GREATER: return a > b;
    case OP_GREATER_EQUAL: return a >= b;
    case OP_ADD: return a + b;
    case OP_SUBTRACT: return a - b;
    case OP_MULTIPLY: return a * b;
    case OP_DIVIDE: return a / b;
    case OP_NEGATE: return -a;
    default: return a;
    }
}

static bool fold_by_component(const Node *node, double *out) {
    for (int i = 0; i < type_components(node->type); i++) {
        const double a = component(node->a, i), b = node->b ? component(node->b, i) : 0;
        int64_t whole = 0;
        if (node->a->type->base >= TYPE_FLOAT)
            out[i] = real_result(node->op, a, b);
        else if (apply_integer_operator(node->op, (int64_t)a, (int64_t)b, &whole))
            out[i] = (uint32_t)whole;
        else
            return false;
    }
    return true;
}

/* A vector on the left is a row. */
static void multiply_matrices(const Node *node, double *out) {
    const Type *left = node->a->type, *right = node->b->type;
    const int rows = left->columns > 1 ? left->rows : 1, inner = right->rows;
    for (int i = 0; i < rows * right->columns; i++)
        for (int k = 0; k < inner; k++) {
            double product =
                node->a->value[k * rows + i % rows] * node->b->value[i / rows * inner + k];
            store_as(node->type->base, &product);
            out[i] += product;
            store_as(node->type->base, &out[i]);
        }
}

static bool fold_binary(const Node *node, double *out) {
    if (is_matrix_product(node)) {
        multiply_matrices(node, out);
    } else if (operators[node->op].operands == OPERANDS_ALIKE) {
        bool equal = true;
        for (int i = type_components(node->a->type) - 1; i >= 0; i--)
            equal &= node->a->value[i] == node->b->value[i];
        out[0] = equal == (node->op == OP_EQUAL);
    } else {
        return fold_by_component(node, out);
    }
    return true;
}

/* From a scalar, for the diagonal; or from another matrix, with the identity around it. */
static void construct_matrix(const Type *type, const Node *from, double *out) {
    const bool scalar = from->type->rows == 1;
    for (int column = 0; column < type->columns; column++)
        for (int row = 0; row < type->rows; row++) {
            const bool inside = !scalar && column < from->type->columns && row < from->type->rows;
            const double diagonal = scalar ? from->value[0] : 1;
            out[column * type->rows + row] = inside ? from->value[column * from->type->rows + row]
                                             : column == row ? diagonal
                                                             : 0;
        }
}

static bool fold_constructor(const Node *node, double *out) {
    const Node *only = node->a && !node->a->next && type_is_numeric(node->type) ? node->a : NULL;
    const int count = type_components(node->type);
    if (only && node->type->columns > 1 && (only->type->rows == 1 || only->type->columns > 1)) {
        construct_matrix(node->type, only, out);
        return true;
    }
    int filled = 0;
    for (const Node *argument = node->a; argument; argument = argument->next) {
        const int size = type_components(argument->type);
        for (int i = 0; i < size && filled < count; i++) out[filled++] = argument->value[i];
    }
    while (only && only->type->rows == 1 && filled < count) out[filled++] = only->value[0];
    return filled == count;
}

static bool compute(const Node *node, double *out) {
    switch (node->kind) {
    case NODE_CONVERT:
    case NODE_CONSTRUCT: return fold_constructor(node, out);
    case NODE_SWIZZLE:
        for (int i = 0; i < node->type->rows; i++) out[i] = node->a->value[node->swizzle[i]];
        return true;
    case NODE_LENGTH: out[0] = type_length(node->a->type); return out[0] > 0;
    case NODE_UNARY: return fold_by_component(node, out);
    case NODE_BINARY: return fold_binary(node, out);
    case NODE_BUILTIN: return fold_builtin(node, out);
    default: return false;
    }
}

static const double *element_of(const Node *node) {
    const double index = node->b->value[0];
    if (index < 0 || index >= type_length(node->a->type)) return NULL;
    return node->a->value + (ptrdiff_t)index * type_components(node->type);
}

static void note_missing(Node *child, void *missing) { *(bool *)missing |= !child->value; }

const double *fold(Arena *arena, const Node *node) {
    if (node->kind == NODE_NAME) return node->symbol->value;
    if (node->kind == NODE_CHOICE && node->a->value)
        return node->a->value[0] != 0 ? node->b->value : node->c->value;
    bool missing = false;
    if (node->kind != NODE_LENGTH) each_child(node, note_missing, &missing);
    const int count = type_components(node->type);
    if (missing || !count || count > MOST_FOLDED_COMPONENTS) return NULL;
    if (node->kind == NODE_INDEX) return element_of(node);
    if (node->kind == NODE_FIELD)
        return node->a->value + type_field_offset(node->a->type, node->field);

    double *out = NEW_ARRAY(arena, double, count);
    if (!compute(node, out)) return NULL;
    for (int i = 0; i < count; i++)
        if (!store_as(node->type->base, &out[i])) return NULL;
    return out;
}
