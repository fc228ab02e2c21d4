/* The browser rewrites of / and %. */
#include "base/text.h"
#include "glsl/syntax/tree.h"

/* Whether a compiler can work the value out, be it a constant expression or not. */
static bool is_fixed(const Node *node) {
    if (node->constant) return true;
    switch (node->kind) {
    case NODE_NAME: return node->symbol && node->symbol->fixed;
    case NODE_BINARY: return is_fixed(node->a) && is_fixed(node->b);
    case NODE_BRACKETS:
    case NODE_PREFIX:
    case NODE_FIELD: return is_fixed(node->a);
    case NODE_CONSTRUCT:
        for (const Node *argument = node->a; argument; argument = argument->next)
            if (!is_fixed(argument)) return false;
        return true;
    default: return false;
    }
}

static bool has_fixed_reciprocal(const Node *node) {
    const Type *dividend = node->a->type, *divisor = node->b->type;
    /* Between a matrix and anything but a scalar, * means something else. */
    const bool by_component = divisor->rows == 1 || dividend->columns == 1;
    return divisor->columns == 1 && by_component && is_fixed(node->b) && !is_fixed(node->a);
}

/* Browsers and GPUs multiply by a fixed divisor's reciprocal, and noise functions are tuned to the
 * way that floor(n / 7.) then rounds. */
static void multiply_by_reciprocal(Tree *tree, Node *node) {
    Node *reciprocal = node_new(tree, NODE_BINARY, node->place, node_float(tree, node->place, "1."),
                                node_bracketed(tree, node->b));
    reciprocal->text = "/";
    reciprocal->type = type_basic(TYPE_FLOAT, node->b->type->rows, 1);
    reciprocal->constant = node->b->constant;
    node->text = is_assignment(node) ? "*=" : "*";
    node->b = node_bracketed(tree, reciprocal);
}

/* llvmpipe takes a division for undefined, and with it perhaps the whole picture, if inlining shows
 * the divisor to be 0. The smallest float leaves any other divisor as it is. */
static void hide_zero_divisor(Tree *tree, Node *node) {
    Node *inner = node_bracketed(tree, node->b);
    Node *sum =
        node_new(tree, NODE_BINARY, node->place, inner, node_float(tree, node->place, "1e-45"));
    sum->text = "+";
    sum->type = type_of_binary("+", inner->type, sum->b->type);
    node->b = node_bracketed(tree, sum);
}

/* A call of the prelude's function `name`, or NULL if the arguments' types do not fit. */
static Node *call_prelude(Tree *tree, const char *name, Node *arguments) {
    Node *call = node_new(tree, NODE_CALL, arguments->place, arguments, NULL);
    call->text = name;
    resolve_call(call, name_of(tree->names, name)->host_symbol);
    return call->function ? call : NULL;
}

static void avoid_zero_divisor(Tree *tree, Node *node) {
    if (!may_be_zero(node->b)) return;
    Node *call = call_prelude(tree, "sv_divisor", node_bracketed(tree, node->b));
    if (call) node->b = call;
}

static bool is_power_of_two(const Node *node) {
    double value[4] = {0};
    if (node->type->rows != 1 || !constant_value(node, value) || value[0] < 1) return false;
    return !((uint32_t)value[0] & ((uint32_t)value[0] - 1));
}

/* Mesa takes a % b as unsigned, which for a negative a is right only if b is a power of two. */
static void keep_sign_of_divisor(Tree *tree, Node *node) {
    const bool assigns = is_assignment(node);
    if (is_power_of_two(node->b)) return;
    /* The target is named twice, so it must be free of side effects. */
    const Node *target = node->a;
    while (target->kind == NODE_FIELD) target = target->a;
    if (assigns && target->kind != NODE_NAME) return;
    Node *call =
        call_prelude(tree, "sv_remainder",
                     node_list(node_detached(tree, node->a), node_detached(tree, node->b), NULL));
    if (!call) return;
    if (assigns) {
        node->text = "=";
        node->b = call;
    } else {
        node_replace(node, call);
    }
}

void rewrite_division(Tree *tree, Node *node) {
    if (node->kind == NODE_VARIABLE) {
        Symbol *symbol = node->symbol;
        symbol->fixed = symbol->value && !symbol->writes && symbol->storage != STORAGE_UNIFORM &&
                        is_fixed(symbol->value);
    }
    if (node->kind != NODE_BINARY || !word_in(node->text, "/|/=|%|%=") || node->constant ||
        node->place.source->host)
        return;
    const bool remainder = *node->text == '%';
    if (node->type->base == TYPE_FLOAT && !remainder && type_is_numeric(node->b->type)) {
        if (has_fixed_reciprocal(node))
            multiply_by_reciprocal(tree, node);
        else if (may_be_zero(node->b))
            hide_zero_divisor(tree, node);
    } else if (node->type->base == TYPE_INT && remainder) {
        keep_sign_of_divisor(tree, node);
    } else if (node->type->base == TYPE_INT || node->type->base == TYPE_UINT) {
        avoid_zero_divisor(tree, node);
    }
}
