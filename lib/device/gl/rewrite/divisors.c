/* llvmpipe takes a division for undefined, and with it perhaps the whole picture, if inlining shows
 * the divisor to be 0. So the smallest float is added, which leaves any other divisor as it is.
 *
 * At run time that float counts as 0, and -0 + 0 would lose its sign. -(-b - 0) keeps it. */
#include "device/gl/rewrite/steps.h"
#include "glsl/syntax/make.h"

static void hide(Node *node, void *tree) {
    if (!may_divide_by_zero(node)) return;
    Node *least = make_literal(tree, node->place, TYPE_FLOAT, "1e-45");
    node->b =
        make_unary(tree, OP_NEGATE,
                   make_binary(tree, OP_SUBTRACT, make_unary(tree, OP_NEGATE, node->b), least));
}

void hide_zero_divisors(Tree *tree) { each_node(tree, hide, tree); }
