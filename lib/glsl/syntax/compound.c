#include "glsl/syntax/compound.h"

#include "glsl/syntax/copy.h"
#include "glsl/syntax/make.h"
#include "glsl/syntax/typing.h"

static bool may_have_effects(const Node *node) {
    return is_store(node) || node->kind == NODE_CALL || node->kind == NODE_UNKNOWN_CALL ||
           (node->kind == NODE_BUILTIN && builtins[node->builtin].effect == EFFECT_WRITES);
}

static Node *then(Tree *tree, Node *first, Node *second) {
    return first ? make_binary(tree, OP_COMMA, first, second) : second;
}

/* Returns the assignments, in the order of the source. Every index that is not constant moves,
 * since a later one's side effects must not reach an earlier one. */
static Node *save_indices(Tree *tree, Node *target, Chain *temporaries, int scope) {
    if (!target->a) return NULL;
    Node *earlier = save_indices(tree, target->a, temporaries, scope);
    if (target->kind != NODE_INDEX || target->b->constant) return earlier;
    Node *index = target->b;
    if (index->type->base == TYPE_UNKNOWN)
        index = make_constructor(tree, type_scalar(TYPE_INT), index);
    Symbol *saved =
        make_variable(tree, fresh_name(tree, "index"), index->place, index->type, scope);
    chain_add(temporaries, make_start(tree, NODE_VARIABLE, saved, NULL));
    target->b = make_name(tree, index->place, saved);
    return then(tree, earlier, make_assignment(tree, make_name(tree, index->place, saved), index));
}

Node *lower_compound(Tree *tree, Operator op, Place place, Node *target, Node *value,
                     Chain *temporaries, int scope) {
    Node *assignment = node_new(tree, NODE_ASSIGN, place, target, value);
    /* What is no variable is refused after a plain = too, and copies of it could double for ever.
     */
    const NodeKind root = root_of_target(target)->kind;
    if (root != NODE_NAME && root != NODE_UNKNOWN_NAME) return add_type(tree, assignment);

    Node *saves = node_contains(target, may_have_effects)
                      ? save_indices(tree, target, temporaries, scope)
                      : NULL;
    Node *result = node_new(tree, NODE_BINARY, place, node_copy(tree, target), value);
    result->op = assignment->op = op;
    assignment->b = add_type(tree, result);
    return then(tree, saves, add_type(tree, assignment));
}
