/* A function that ends without `return` gives zero. */
#include "glsl/rewrite/steps.h"
#include "glsl/syntax/make.h"

static bool ends_with_return(const Node *body) {
    const Node *last = body->a;
    while (last && last->next) last = last->next;
    return last && last->kind == NODE_JUMP && last->a;
}

void add_missing_returns(Tree *tree) {
    EACH (function, tree->functions) {
        Node *body = (*function)->body;
        const Type *type = (*function)->result;
        if (!body || type->base == TYPE_VOID || ends_with_return(body)) continue;
        const Place place = body->place;
        Symbol *result = make_variable(tree, "sv_result", place, type, 2);
        node_append(&body->a,
                    node_list(make_start(tree, NODE_VARIABLE, result, make_zero(tree, place, type)),
                              make_jump(tree, place, JUMP_RETURN, make_name(tree, place, result)),
                              NULL));
    }
}
