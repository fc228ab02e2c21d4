/* Built-in functions as browsers compute them: a call to NAME goes to the prelude's sv_NAME, if
 * that has an overload for it, and pow() takes the magnitude of its base. */
#include "base/text.h"
#include "glsl/rewrite/steps.h"
#include "glsl/syntax/make.h"
#include "glsl/syntax/overloads.h"

typedef struct {
    Tree *tree;
    const Symbol *safe[BUILTIN_COUNT];
} Redirection;

static void redirect(Node *call, void *context) {
    const Redirection *r = context;
    if (call->kind != NODE_BUILTIN || call->type->base != TYPE_FLOAT || is_ours(call)) return;
    if (call->builtin == BUILTIN_POW)
        node_replace(call->a, make_builtin(r->tree, BUILTIN_ABS, node_detached(r->tree, call->a)));
    const Overload safe = choose_overload(r->safe[call->builtin], call->a);
    if (call->constant || safe.match != MATCH_EXACT) return;
    call->kind = NODE_CALL;
    call->function = safe.function;
}

void use_safe_builtins(Tree *tree) {
    Redirection r = {.tree = tree};
    EACH (function, tree->functions) {
        const Symbol *symbol = (*function)->symbol;
        if (!symbol->host || !starts_with(symbol->name, "sv_")) continue;
        for (int builtin = 0; builtin < BUILTIN_COUNT; builtin++)
            if (same(builtins[builtin].name, symbol->name + 3)) r.safe[builtin] = symbol;
    }
    each_node(tree, redirect, &r);
}
