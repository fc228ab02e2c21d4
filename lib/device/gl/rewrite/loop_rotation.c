/* for (a; b; c) d  becomes  { a; if (b) do d while (c, b); }
 *
 * llvmpipe runs the whole body, masked, on the pass where the test at the top fails, so the first
 * form costs one pass more. */
#include "device/gl/rewrite/steps.h"
#include "glsl/syntax/copy.h"
#include "glsl/syntax/make.h"

#include <math.h>

/* Mesa unrolls loops up to about this size, which is better still, if they keep their shape. */
enum { UNROLLED_TRIPS = 32, UNROLLED_OPERATIONS = 800 };
/* The test is written twice. */
enum { DEAREST_TEST = 16 };

typedef struct {
    Tree *tree;
    const Measures *measures;
    Symbol *never;
} Rotation;

static bool is_worth_rotating(const Measures *measures, const Node *node) {
    if (node->kind != NODE_FOR || !node->b || node->b->constant) return false;
    if (cost_of(measures, node->b).operations >= DEAREST_TEST) return false;
    const double trips = trip_count(measures, node);
    return trips > UNROLLED_TRIPS ||
           trips * cost_of(measures, node->d).operations > UNROLLED_OPERATIONS;
}

static bool is_jump(const Node *node) { return node->kind == NODE_JUMP; }

/* Whether all pixels leave together, so that the loop needs no first exit. */
static bool runs_in_step(const Measures *measures, const Node *loop) {
    return isfinite(trip_count(measures, loop)) && !is_binary(loop->b, OP_AND) &&
           !node_contains(loop->d, is_jump);
}

static void rotate(Node *node, void *context) {
    const Rotation *r = context;
    Tree *tree = r->tree;
    /* Judged first, since rotating the loops inside hides their counts. */
    const bool worth_it = is_worth_rotating(r->measures, node);
    const bool in_step = worth_it && runs_in_step(r->measures, node);
    each_child(node, rotate, context);
    if (!worth_it) return;
    Node *again = node_copy(tree, node->b);
    Node *loop = make_statement(tree, NODE_DO, node->place, NULL,
                                node->c ? make_binary(tree, OP_COMMA, node->c, again) : again);
    loop->d = node->d;
    if (!in_step) add_first_exit(tree, loop, r->never);
    node_append(&node->a, make_if(tree, node->b, loop));
    node_replace(node, make_statement(tree, NODE_BLOCK, node->place, node->a, NULL));
}

void rotate_loops(Tree *tree, const Measures *measures) {
    Rotation r = {tree, measures, prelude_symbol(tree, "sv_never")};
    for (Node *node = tree->globals; node; node = node->next) rotate(node, &r);
}
