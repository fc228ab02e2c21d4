/* Mesa may go astray, or never end, at a `continue` in a switch within a switch.
 * So an inner one is left by `break`, and the `continue` follows it:
 *
 * switch (a) { ... continue; }  becomes
 * { bool on = false; switch (a) { ... { on = true; break; } } if (on) continue; } */
#include "device/gl/rewrite/steps.h"
#include "glsl/syntax/make.h"

typedef struct {
    Tree *tree;
    int depth;  /* of switches, within the nearest loop */
    Symbol *on; /* of the nearest switch; NULL until it has met a `continue` */
} Nesting;

static void break_instead(Nesting *n, Node *jump) {
    Tree *tree = n->tree;
    const Place place = jump->place;
    if (!n->on)
        n->on = make_variable(tree, fresh_name(tree, "on"), place, type_scalar(TYPE_BOOL), 1);
    Node *set = make_assignment(tree, make_name(tree, place, n->on),
                                make_literal(tree, place, TYPE_BOOL, "true"));
    Node *both = node_list(make_statement(tree, NODE_EXPRESSION, place, set, NULL),
                           make_jump(tree, place, JUMP_BREAK, NULL), NULL);
    node_replace(jump, make_statement(tree, NODE_BLOCK, place, both, NULL));
}

/* Returns the `continue`. */
static Node *continue_after(Tree *tree, Node *node, Symbol *on) {
    const Place place = node->place;
    Node *jump = make_jump(tree, place, JUMP_CONTINUE, NULL);
    Node *all =
        node_list(make_start(tree, NODE_VARIABLE, on, make_zero(tree, place, on->type)),
                  node_detached(tree, node), make_if(tree, make_name(tree, place, on), jump), NULL);
    node_replace(node, make_statement(tree, NODE_BLOCK, place, all, NULL));
    return jump;
}

static void visit(Node *node, void *context) {
    Nesting *n = context;
    if (node->kind == NODE_FOR || node->kind == NODE_DO) {
        each_child(node, visit, &(Nesting){.tree = n->tree});
    } else if (node->kind == NODE_SWITCH) {
        Nesting inner = {n->tree, n->depth + 1, NULL};
        each_child(node, visit, &inner);
        if (inner.on) visit(continue_after(n->tree, node, inner.on), n);
    } else if (node->kind == NODE_JUMP && node->jump == JUMP_CONTINUE) {
        if (n->depth > 1) break_instead(n, node);
    } else {
        each_child(node, visit, n);
    }
}

void lift_nested_continues(Tree *tree) {
    for (Node *node = tree->globals; node; node = node->next) visit(node, &(Nesting){.tree = tree});
}
