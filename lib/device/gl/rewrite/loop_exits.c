/* Pixels run a loop side by side, and Mesa 22 goes on computing a value for those that have left,
 * unless the loop has an exit ahead of that value. So every loop is given one. */
#include "device/gl/rewrite/steps.h"
#include "glsl/syntax/make.h"

typedef struct {
    Tree *tree;
    Symbol *never;
} Guard;

static void start_with_exit(Tree *tree, Node *loop, Node *condition) {
    Node *leave = make_jump(tree, condition->place, JUMP_BREAK, NULL);
    node_prepend(&loop->d->a, make_if(tree, condition, leave));
}

void add_first_exit(Tree *tree, Node *loop, Symbol *never) {
    start_with_exit(tree, loop, make_name(tree, loop->place, never));
}

/* A counter's ++ is safe: it is the only value that such a test computes. */
static bool may_store(const Node *node) {
    return node->kind == NODE_ASSIGN ||
           (node->kind == NODE_CALL && !node->function->symbol->host) ||
           (node->kind == NODE_UNKNOWN_CALL && node->symbol);
}

static void move_test_into_body(Tree *tree, Node *loop) {
    loop->d = make_statement(tree, NODE_BLOCK, loop->place, loop->d, NULL);
    start_with_exit(tree, loop, make_unary(tree, OP_NOT, loop->b));
    loop->b = NULL;
}

static void guard(Node *node, void *context) {
    const Guard *g = context;
    if (node->kind == NODE_FOR && node->b && node_contains(node->b, may_store))
        move_test_into_body(g->tree, node);
    if (node->kind == NODE_DO || (node->kind == NODE_FOR && (!node->b || node->b->constant)))
        add_first_exit(g->tree, node, g->never);
}

void guard_loops(Tree *tree) {
    each_node(tree, guard, &(Guard){tree, prelude_symbol(tree, "sv_never")});
}
