/* Makes sv_start(), which gives globals their first values. GLSL allows only a constant where a
 * global is declared, and what a sample has changed must be set again for the next. */
#include "glsl/rewrite/steps.h"
#include "glsl/syntax/make.h"
#include "glsl/syntax/reach.h"
#include "glsl/syntax/usage.h"

static void add_start(Tree *tree, Node *statements) {
    const Place place = tree->shade->place;
    Symbol *name = symbol_add(tree, (Symbol){.kind = SYMBOL_FUNCTION,
                                             .name = "sv_start",
                                             .printed = "sv_start",
                                             .place = place,
                                             .type = &unknown_type,
                                             .host = true});
    tree->start = function_add(
        tree, (Function){.symbol = name,
                         .place = place,
                         .result = type_void(),
                         .body = make_statement(tree, NODE_BLOCK, place, statements, NULL)});
    Node *definition = make_statement(tree, NODE_FUNCTION, place, NULL, NULL);
    definition->function = tree->start;
    node_append(&tree->globals, definition);
}

void defer_globals(Tree *tree) {
    Arena *scratch = arena_child(tree->arena);
    const Usage usage = usage_find(scratch, tree);
    const Reach reach = reach_when_run(scratch, tree);
    Chain sets = {0};
    for (Node *node = tree->globals; node; node = node->next) {
        Symbol *symbol = node->symbol;
        if (node->kind != NODE_VARIABLE || symbol->storage != STORAGE_PLAIN || !node->a) continue;
        if (node->a->constant && !use_of(&usage, symbol).writes) continue;
        if (reach.symbols[symbol->id])
            chain_add(&sets, make_start(tree, NODE_SET, symbol, node->a));
        node->a = NULL;
    }
    arena_free(scratch);
    add_start(tree, sets.first);
}
