/* Moves a loop's test to its end. llvmpipe runs the whole body, masked, on the pass where the test
 * at the top fails, so a loop of N passes costs N + 1. */
#include "glsl/tree.h"

/* Mesa unrolls loops up to about this size, which is better still, if they keep their shape. */
enum { UNROLLED_TRIPS = 32, UNROLLED_OPERATIONS = 800 };

static Node *then(Tree *tree, Node *first, Node *second) {
    if (!first) return second;
    Node *both = node_new(tree, NODE_BINARY, first->place, first, second);
    both->text = ",";
    return both;
}

/* for (a; b; c) d  becomes  { a; if (b) do d while (c, b); } */
static void rotate(Node *node, void *context) {
    Tree *tree = context;
    const double trips = trip_count(node);
    const bool worth_it =
        node->kind == NODE_FOR && node->b && cost_of(node->b).operations < 16 &&
        (trips > UNROLLED_TRIPS || trips * cost_of(node->d).operations > UNROLLED_OPERATIONS);
    each_child(node, rotate, tree);
    if (!worth_it) return;
    Node *loop = node_new(tree, NODE_DO, node->place, NULL, then(tree, node->c, node->b));
    loop->d = node->d;
    Node **end = &node->a;
    while (*end) end = &(*end)->next;
    *end = node_new(tree, NODE_IF, node->place, node->b,
                    node_new(tree, NODE_BLOCK, node->place, loop, NULL));
    node_replace(node, node_new(tree, NODE_BLOCK, node->place, node->a, NULL));
}

void rotate_loops(Tree *tree) {
    for (Node *node = tree->globals; node; node = node->next)
        if (node->kind == NODE_FUNCTION && node->function->reachable) rotate(node, tree);
}
