/* Asks for arithmetic in the order that it is written. Mesa otherwise turns a * b * 3. into
 * a * 3. * b, and x + 1. < 3. into x < 2., where a browser does not; hashes and fractals then draw
 * another picture.
 *
 * `precise` protects what is assigned to a variable. Marking the output alone would not do, since
 * Mesa reorders each function before it follows the mark through calls. So every variable is
 * marked, and arithmetic in a condition, an argument or a result is assigned to a spare one on its
 * way. */
#include "base/text.h"
#include "glsl/syntax/tree.h"

typedef struct {
    Tree *tree;
    Node *globals;
    Symbol *spares[4]; /* by the number of components */
    bool assigned;     /* the node being visited is part of an assigned value */
} Walk;

static void make_precise(const Walk *walk, Symbol *symbol) {
    if (!strstr(symbol->qualifiers, "precise"))
        symbol->qualifiers = text_format(walk->tree->arena, "precise %s", symbol->qualifiers);
}

static Symbol *spare_for(Walk *walk, const Node *value) {
    Symbol **spare = &walk->spares[value->type->rows - 1];
    if (*spare) return *spare;
    const char *name = text_format(walk->tree->arena, "sv_%s", value->type->name);
    *spare = variable_new(walk->tree, name, value->place, value->type);
    (*spare)->needed = true;
    make_precise(walk, *spare);
    Node *declaration = node_symbol(walk->tree, NODE_VARIABLE, value->place, *spare);
    declaration->next = walk->globals;
    walk->globals = declaration;
    return *spare;
}

static void assign_to_spare(Walk *walk, Node *value) {
    Tree *tree = walk->tree;
    Node *spare = node_symbol(tree, NODE_NAME, value->place, spare_for(walk, value));
    Node *assignment = node_new(tree, NODE_BINARY, value->place, spare, node_detached(tree, value));
    assignment->text = "=";
    assignment->type = value->type;
    node_replace(value, node_bracketed(tree, assignment));
}

static bool is_arithmetic(const Node *node) {
    return node->kind == NODE_BINARY && word_in(node->text, "+|-|*|/") &&
           node->type->base == TYPE_FLOAT && node->type->columns == 1;
}

/* Mesa makes statements of these, so an assignment around them does not reach their parts. */
static bool stands_apart(const Node *node) {
    return node->kind >= NODE_BLOCK || node->kind == NODE_CHOICE ||
           (node->kind == NODE_CALL && !node->builtin) ||
           (node->kind == NODE_BINARY && (same(node->text, "&&") || same(node->text, "||")));
}

static void visit(Node *node, void *context) {
    Walk *walk = context;
    if (node->constant) return;
    if (node->kind == NODE_VARIABLE) {
        if (node->symbol->storage != STORAGE_PLAIN && node->symbol->storage != STORAGE_OUT) return;
        make_precise(walk, node->symbol);
    }
    if (node->kind == NODE_FUNCTION)
        EACH (parameter, node->function->parameters)
            if ((*parameter)->type->base != TYPE_OPAQUE) make_precise(walk, *parameter);

    const bool outer = walk->assigned, exposed = !outer && is_arithmetic(node);
    walk->assigned = exposed || node->kind == NODE_VARIABLE || is_assignment(node) ||
                     (outer && !stands_apart(node));
    each_child(node, visit, walk);
    walk->assigned = outer;
    if (exposed) assign_to_spare(walk, node);
}

Node *keep_written_order(Tree *tree, Node *globals) {
    Walk walk = {.tree = tree, .globals = globals};
    for (Node *node = globals; node; node = node->next) visit(node, &walk);
    return walk.globals;
}
