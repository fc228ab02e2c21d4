/* Sends sin() and cos() to the prelude's quicker ones. They differ from a driver's in the last
 * bits, so a sine that may feed a hash, which magnifies those bits, is left alone. */
#include "base/text.h"
#include "glsl/rewrite/steps.h"
#include "glsl/syntax/overloads.h"

#include <math.h>

/* A constant this large is taken for a hash's, unless it is so large that it stands for infinity.
 */
#define MAGNIFYING 100.0
#define ENDLESS 1e18

typedef struct {
    const Symbol *sine, *cosine;
    bool *spelled;         /* by id: the constant's value is spelled out */
    bool wraps, magnifies; /* somewhere in the function */
} Notes;

static bool wraps(const Node *node) {
    const char *name = node->kind == NODE_BUILTIN ? builtins[node->builtin].name
                       : node->kind == NODE_CALL  ? node->function->symbol->name
                                                  : NULL;
    return word_in(name, "fract|mod|floatBitsToInt|floatBitsToUint");
}

static double largest(const Node *constant) {
    double size = 0;
    for (int i = 0; i < constant->type->rows; i++) size = fmax(size, fabs(constant->value[i]));
    return size;
}

/* A hash's factor is written as numbers. It is not looked up, or made by a function like exp(). */
static bool is_spelled_out(const Notes *notes, const Node *node) {
    if (!node->value || node->type->columns != 1 || largest(node) > ENDLESS) return false;
    if (node->kind == NODE_NAME) return notes->spelled[node->symbol->id];
    if (node->kind == NODE_INDEX) return false;
    if (node->kind == NODE_BUILTIN &&
        !word_in(builtins[node->builtin].name, "abs|floor|ceil|min|max"))
        return false;
    for (const Node *operand = node->a; operand; operand = operand->next)
        if (!is_spelled_out(notes, operand)) return false;
    return !node->b || is_spelled_out(notes, node->b);
}

static void note_constant(Node *node, void *context) {
    const Notes *notes = context;
    if (node->kind == NODE_VARIABLE && node->symbol->constant)
        notes->spelled[node->symbol->id] = is_spelled_out(notes, node->a);
}

static bool magnifies(const Notes *notes, const Node *node) {
    return is_spelled_out(notes, node) && largest(node) >= MAGNIFYING;
}

static void find_signs(Node *node, void *context) {
    Notes *notes = context;
    notes->wraps |= wraps(node);
    if (node->constant)
        notes->magnifies |= magnifies(notes, node);
    else
        each_child(node, find_signs, notes);
}

static bool is_sine(const Node *call) {
    return call->builtin == BUILTIN_SIN || call->builtin == BUILTIN_COS;
}

static void quicken(Node *node, void *context) {
    const Notes *notes = context;
    const bool scaled =
        is_binary(node, OP_MULTIPLY) && (magnifies(notes, node->a) || magnifies(notes, node->b));
    if (node->constant || wraps(node) || scaled) return;
    each_child(node, quicken, context);
    if (node->kind != NODE_BUILTIN || !is_sine(node) || node->type->base != TYPE_FLOAT) return;
    node->kind = NODE_CALL;
    node->function =
        choose_overload(node->builtin == BUILTIN_SIN ? notes->sine : notes->cosine, node->a)
            .function;
}

void quicken_sines(Tree *tree) {
    Arena *scratch = arena_child(tree->arena);
    Notes notes = {.sine = prelude_symbol(tree, "sv_quick_sin"),
                   .cosine = prelude_symbol(tree, "sv_quick_cos"),
                   .spelled = NEW_ARRAY(scratch, bool, tree->symbols.count)};
    each_node(tree, note_constant, &notes);
    for (Node *node = tree->globals; node; node = node->next) {
        if (node->kind != NODE_FUNCTION || node->function == tree->start) continue;
        notes.wraps = notes.magnifies = false;
        find_signs(node, &notes);
        if (!notes.wraps || !notes.magnifies) quicken(node, &notes);
    }
    arena_free(scratch);
}

static void restore(Node *node, void *context) {
    (void)context;
    if (node->kind != NODE_CALL || !is_sine(node)) return;
    node->kind = NODE_BUILTIN;
    node->function = NULL;
}

void restore_sines(Tree *tree) { each_node(tree, restore, NULL); }
