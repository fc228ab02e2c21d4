/* A negative float becomes the uint 0, where a CPU would wrap it around. */
#include "glsl/rewrite/steps.h"
#include "glsl/syntax/make.h"

static void saturate(Node *node, void *tree) {
    if (node->kind != NODE_CONSTRUCT || node->type->base != TYPE_UINT) return;
    for (Node *argument = node->a; argument; argument = argument->next) {
        if (argument->constant || argument->type->base != TYPE_FLOAT || argument->type->columns > 1)
            continue;
        Node *zero = make_literal(tree, argument->place, TYPE_FLOAT, "0.");
        node_replace(argument, make_builtin(tree, BUILTIN_MAX,
                                            node_list(node_detached(tree, argument), zero, NULL)));
    }
}

void saturate_unsigned(Tree *tree) { each_node(tree, saturate, tree); }
