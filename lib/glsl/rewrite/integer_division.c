/* A signed a % b has the sign of b, and a whole divisor of 0 has a result. */
#include "glsl/rewrite/steps.h"
#include "glsl/syntax/make.h"

typedef struct {
    Tree *tree;
    const Symbol *remainder, *divisor;
} Helpers;

/* For these, a remainder taken as unsigned is right too. */
static bool is_power_of_two(const Node *node) {
    if (!node->value || node->type->rows != 1 || *node->value < 1) return false;
    return !((uint32_t)*node->value & ((uint32_t)*node->value - 1));
}

static void define(Node *node, void *context) {
    const Helpers *h = context;
    if (!is_binary(node, OP_DIVIDE) && !is_binary(node, OP_REMAINDER)) return;
    if (!type_is_integer(node->type) || node->constant || is_ours(node)) return;
    if (node->op == OP_REMAINDER && node->type->base == TYPE_INT) {
        if (is_power_of_two(node->b)) return;
        Node *call = make_call(h->tree, h->remainder, node_list(node->a, node->b, NULL));
        call->place = node->place;
        node_replace(node, call);
    } else if (may_be_zero(node->b)) {
        node->b = make_call(h->tree, h->divisor, node->b);
    }
}

void define_integer_division(Tree *tree) {
    Helpers h = {tree, prelude_symbol(tree, "sv_remainder"), prelude_symbol(tree, "sv_divisor")};
    each_node(tree, define, &h);
}
