/* Gives loops the shapes that llvmpipe runs rightly, and soonest. */
#include "base/text.h"
#include "glsl/syntax/tree.h"

#include <math.h>

/* Mesa unrolls loops up to about this size, which is better still, if they keep their shape. */
enum { UNROLLED_TRIPS = 32, UNROLLED_OPERATIONS = 800 };

typedef struct {
    bool (*wanted)(const Node *node);
    bool found;
} Search;

static void search(Node *node, void *context) {
    Search *s = context;
    s->found |= s->wanted(node);
    if (!s->found) each_child(node, search, s);
}

static bool contains(Node *node, bool (*wanted)(const Node *node)) {
    Search s = {wanted, false};
    search(node, &s);
    return s.found;
}

static Node *leave_if(Tree *tree, Node *condition) {
    const Place place = condition->place;
    Node *leave = node_text(tree, NODE_JUMP, place, "break", &unknown_type);
    return node_new(tree, NODE_IF, place, condition,
                    node_new(tree, NODE_BLOCK, place, leave, NULL));
}

static void start_body_with(Node *loop, Node *statement) {
    statement->next = loop->d->a;
    loop->d->a = statement;
}

/* ---- Exits ---- */

/* Pixels run a loop side by side, and Mesa 22 goes on computing a value for those that have left,
 * unless the loop has an exit ahead of that value. This adds one, which is never taken. */
static void add_first_exit(Tree *tree, Node *loop) {
    Symbol *never = name_of(tree->names, "sv_never")->host_symbol;
    never->needed = true;
    start_body_with(loop, leave_if(tree, node_symbol(tree, NODE_NAME, loop->place, never)));
}

/* A counter's ++ is safe: it is the only value that such a test computes. */
static bool may_store(const Node *node) {
    return (node->kind == NODE_BINARY && is_assignment(node)) ||
           (node->kind == NODE_CALL && node->symbol && !node->symbol->host);
}

static void move_test_into_body(Tree *tree, Node *loop) {
    Node *failed = node_new(tree, NODE_PREFIX, loop->b->place, node_bracketed(tree, loop->b), NULL);
    failed->text = "!";
    loop->b = NULL;
    loop->d = node_new(tree, NODE_BLOCK, loop->place, loop->d, NULL);
    start_body_with(loop, leave_if(tree, failed));
}

static void guard(Node *node, void *context) {
    Tree *tree = context;
    each_child(node, guard, tree);
    if (node->kind == NODE_FOR && node->b && contains(node->b, may_store))
        move_test_into_body(tree, node);
    if (node->kind == NODE_DO || (node->kind == NODE_FOR && (!node->b || node->b->constant)))
        add_first_exit(tree, node);
}

void guard_loops(Tree *tree) {
    for (Node *node = tree->globals; node; node = node->next)
        if (node->kind == NODE_FUNCTION && node->function->reachable) guard(node, tree);
}

/* ---- Rotation ---- */

static Node *then(Tree *tree, Node *first, Node *second) {
    if (!first) return second;
    Node *both = node_new(tree, NODE_BINARY, first->place, first, second);
    both->text = ",";
    return both;
}

static bool is_jump(const Node *node) { return node->kind == NODE_JUMP; }

/* for (a; b; c) d  becomes  { a; if (b) do d while (c, b); }
 * llvmpipe runs the whole body, masked, on the pass where the test at the top fails, so the first
 * form costs one pass more. */
static void rotate(Node *node, void *context) {
    Tree *tree = context;
    const double trips = trip_count(node);
    const bool worth_it =
        node->kind == NODE_FOR && node->b && !node->b->constant &&
        cost_of(node->b).operations < 16 &&
        (trips > UNROLLED_TRIPS || trips * cost_of(node->d).operations > UNROLLED_OPERATIONS);
    const bool in_step =
        worth_it && isfinite(trips) && !same(node->b->text, "&&") && !contains(node->d, is_jump);
    each_child(node, rotate, tree);
    if (!worth_it) return;
    Node *loop = node_new(tree, NODE_DO, node->place, NULL, then(tree, node->c, node->b));
    loop->d = node->d;
    if (!in_step) add_first_exit(tree, loop);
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
