/* An index out of range is clamped. */
#include "glsl/rewrite/steps.h"
#include "glsl/syntax/make.h"

static void clamp_index(Node *node, void *tree) {
    if (node->kind != NODE_INDEX || node->type->base == TYPE_OPAQUE) return;
    Node *index = node->b;
    const int length = type_length(node->a->type);
    if (index->constant || !type_is_integer(index->type) || !length) return;
    const Type *whole = type_scalar(TYPE_INT);
    if (index->type->base == TYPE_UINT && index->type->rows == 1)
        index = make_constructor(tree, whole, index);
    node->b = make_builtin(tree, BUILTIN_CLAMP,
                           node_list(index, make_int(tree, index->place, 0),
                                     make_int(tree, index->place, length - 1), NULL));
}

void clamp_indices(Tree *tree) { each_node(tree, clamp_index, tree); }
