/* Sends sin() and cos() to the prelude's quicker ones. They differ from the driver's in the last
 * bits, so a sine that may feed a hash, which magnifies those bits, is left alone. */
#include "base/text.h"
#include "glsl/syntax/tree.h"

#include <math.h>

/* A constant this large is taken for a hash's. */
#define MAGNIFYING 100.0

typedef struct {
    bool wraps, magnifies;
} HashSigns;

static bool wraps(const Node *node) {
    return node->kind == NODE_CALL &&
           word_in(node->text, "fract|mod|floatBitsToInt|floatBitsToUint");
}

static bool magnifies(const Node *node) {
    double numbers[4] = {0};
    if (!constant_value(node, numbers)) return false;
    return fmax(fmax(fabs(numbers[0]), fabs(numbers[1])),
                fmax(fabs(numbers[2]), fabs(numbers[3]))) >= MAGNIFYING;
}

static void find_signs(Node *node, void *context) {
    HashSigns *signs = context;
    signs->wraps |= wraps(node);
    if (node->constant)
        signs->magnifies |= magnifies(node);
    else
        each_child(node, find_signs, signs);
}

static void quicken(Node *node, void *context) {
    Tree *tree = context;
    const bool scaled = node->kind == NODE_BINARY && *node->text == '*' &&
                        (magnifies(node->a) || magnifies(node->b));
    if (node->constant || wraps(node) || scaled) return;
    each_child(node, quicken, tree);
    if (node->kind != NODE_CALL || !node->builtin || !word_in(node->text, "sin|cos") ||
        node_count(node->a) != 1 || node->a->type->base != TYPE_FLOAT)
        return;
    Node quick = *node;
    resolve_call(
        &quick,
        name_of(tree->names, text_format(tree->arena, "sv_quick_%s", node->text))->host_symbol);
    if (!quick.function) return;
    quick.function->needed = true;
    *node = quick;
}

void quicken_sines(Tree *tree) {
    for (Node *node = tree->globals; node; node = node->next) {
        if (node->kind != NODE_FUNCTION || !node->function->reachable) continue;
        HashSigns signs = {false, false};
        find_signs(node, &signs);
        if (!signs.wraps || !signs.magnifies) quicken(node, tree);
    }
}
