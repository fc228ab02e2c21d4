/* A variable with no initialiser starts at zero, and so does an `out` parameter. */
#include "glsl/rewrite/steps.h"
#include "glsl/syntax/make.h"

static void zero(Node *node, void *tree) {
    const Symbol *variable = node->symbol;
    if (node->kind == NODE_VARIABLE && !node->a && variable->storage == STORAGE_PLAIN &&
        !variable->builtin)
        node->a = make_zero(tree, node->place, variable->type);
    if (node->kind != NODE_FUNCTION) return;
    EACH (parameter, node->function->parameters) {
        if ((*parameter)->storage != STORAGE_OUT) continue;
        Node *value = make_zero(tree, (*parameter)->place, (*parameter)->type);
        node_prepend(&node->function->body->a, make_start(tree, NODE_SET, *parameter, value));
    }
}

void zero_variables(Tree *tree) { each_node(tree, zero, tree); }
