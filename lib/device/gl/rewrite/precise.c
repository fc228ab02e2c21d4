/* Asks for arithmetic in the order that it is written. Mesa otherwise turns a * b * 3. into
 * a * 3. * b, and x + 1. < 3. into x < 2., where a browser does not; hashes and fractals then draw
 * another picture.
 *
 * `precise` protects what is assigned to a variable. Marking the output alone would not do, since
 * Mesa reorders each function before it follows the mark through calls. So every variable is
 * marked, and arithmetic in a condition, an argument or a result is assigned to a spare one on its
 * way. */
#include "base/text.h"
#include "device/gl/rewrite/steps.h"
#include "glsl/syntax/make.h"

typedef struct {
    Tree *tree;
    Symbol *spares[4]; /* by the number of components */
    bool assigned;     /* the node being visited is part of an assigned value */
} Walk;

static Symbol *spare_for(Walk *walk, const Node *value) {
    Tree *tree = walk->tree;
    Symbol **spare = &walk->spares[value->type->rows - 1];
    if (*spare) return *spare;
    const char *name = text_format(tree->arena, "sv_%s", value->type->name);
    *spare = make_variable(tree, name, value->place, value->type, 0);
    (*spare)->qualifiers = QUALIFIER_PRECISE;
    node_prepend(&tree->globals, make_start(tree, NODE_VARIABLE, *spare, NULL));
    return *spare;
}

static void assign_to_spare(Walk *walk, Node *value) {
    Tree *tree = walk->tree;
    Node *spare = make_name(tree, value->place, spare_for(walk, value));
    node_replace(value, make_assignment(tree, spare, node_detached(tree, value)));
}

static bool is_arithmetic(const Node *node) {
    return node->kind == NODE_BINARY && operators[node->op].operands == OPERANDS_NUMBERS &&
           node->type->base == TYPE_FLOAT && node->type->columns == 1;
}

/* Mesa makes statements of these, so an assignment around them does not reach their parts. */
static bool stands_apart(const Node *node) {
    return !is_expression(node) || node->kind == NODE_CHOICE || node->kind == NODE_CALL ||
           node->kind == NODE_UNKNOWN_CALL || is_binary(node, OP_AND) || is_binary(node, OP_OR);
}

static void visit(Node *node, void *context) {
    Walk *walk = context;
    if (node->constant) return;
    if (node->kind == NODE_VARIABLE) {
        if (node->symbol->storage != STORAGE_PLAIN && node->symbol->storage != STORAGE_OUT) return;
        node->symbol->qualifiers |= QUALIFIER_PRECISE;
    }
    if (node->kind == NODE_FUNCTION)
        EACH (parameter, node->function->parameters)
            if ((*parameter)->type->base != TYPE_OPAQUE)
                (*parameter)->qualifiers |= QUALIFIER_PRECISE;

    const bool outer = walk->assigned, exposed = !outer && is_arithmetic(node);
    const bool assigns = node->kind == NODE_VARIABLE || node->kind == NODE_SET || is_store(node);
    walk->assigned = exposed || assigns || (outer && !stands_apart(node));
    each_child(node, visit, walk);
    walk->assigned = outer;
    if (exposed) assign_to_spare(walk, node);
}

void keep_written_order(Tree *tree) {
    Walk walk = {.tree = tree};
    for (Node *node = tree->globals; node; node = node->next) visit(node, &walk);
}
