#include "device/gl/branch_depth.h"

#include "glsl/syntax/tree.h"

typedef struct {
    const int *of_function; /* by id; 0 for one that comes later in the text */
    int depth, deepest;
} Descent;

static bool is_jump(const Node *node) { return node->kind == NODE_JUMP; }

static void descend_into(Node *node, void *context) {
    Descent *d = context;
    const int outer = d->depth;
    d->depth += node->kind == NODE_IF || node->kind == NODE_CHOICE;
    const int below = node->kind == NODE_CALL ? d->of_function[node->function->id] : 0;
    d->deepest = MAX(d->deepest, d->depth + below);
    if (!node->value && d->deepest < DEEPEST_BRANCH) each_child(node, descend_into, d);
    /* What follows in the same block is nested, until that block ends. */
    const bool nests_the_rest =
        node->kind == NODE_IF ? node_contains(node, is_jump) : is_jump(node);
    d->depth = outer + nests_the_rest;
}

int branch_depth(Arena *arena, const GlslUnit *unit) {
    const Tree *tree = unit->tree;
    int *of_function = NEW_ARRAY(arena, int, tree->functions.count);
    for (const Node *node = tree->globals; node; node = node->next) {
        if (node->kind != NODE_FUNCTION) continue;
        Descent descent = {of_function, 0, 0};
        descend_into(node->function->body, &descent);
        of_function[node->function->id] = descent.deepest;
    }
    return of_function[tree->shade->id];
}
