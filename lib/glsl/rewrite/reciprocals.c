/* Browsers and GPUs multiply by a fixed divisor's reciprocal, and noise functions are tuned to the
 * way that floor(n / 7.) then rounds. */
#include "glsl/rewrite/steps.h"
#include "glsl/syntax/make.h"
#include "glsl/syntax/usage.h"

typedef struct {
    Tree *tree;
    Usage usage;
    bool *fixed; /* by id: the variable always holds a value that a compiler can work out */
} Notes;

/* Whether a compiler can work the value out, be it a constant expression or not. */
static bool is_fixed(const Notes *notes, const Node *node) {
    if (node->constant) return true;
    switch (node->kind) {
    case NODE_NAME: return notes->fixed[node->symbol->id];
    case NODE_BINARY: return is_fixed(notes, node->a) && is_fixed(notes, node->b);
    case NODE_CONVERT:
    case NODE_UNARY:
    case NODE_FIELD:
    case NODE_SWIZZLE:
    case NODE_CONSTRUCT:
        for (const Node *operand = node->a; operand; operand = operand->next)
            if (!is_fixed(notes, operand)) return false;
        return true;
    default: return false;
    }
}

static void multiply(Node *node, void *context) {
    const Notes *notes = context;
    if (node->kind == NODE_VARIABLE)
        notes->fixed[node->symbol->id] = node->a && node->symbol->storage != STORAGE_UNIFORM &&
                                         !use_of(&notes->usage, node->symbol).writes &&
                                         is_fixed(notes, node->a);
    if (!is_binary(node, OP_DIVIDE) || node->type->base != TYPE_FLOAT || is_ours(node)) return;
    /* With a matrix on its right, * means something else. */
    if (node->b->type->columns > 1 || !is_fixed(notes, node->b) || is_fixed(notes, node->a)) return;
    Node *one = make_literal(notes->tree, node->place, TYPE_FLOAT, "1.");
    node->op = OP_MULTIPLY;
    node->b = make_binary(notes->tree, OP_DIVIDE, one, node->b);
}

void multiply_by_reciprocals(Tree *tree) {
    Arena *scratch = arena_child(tree->arena);
    Notes notes = {tree, usage_find(scratch, tree), NEW_ARRAY(scratch, bool, tree->symbols.count)};
    each_node(tree, multiply, &notes);
    arena_free(scratch);
}
