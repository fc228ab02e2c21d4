#include "glsl/syntax/reach.h"

typedef struct {
    Arena *arena;
    Reach reach;
    Node **initialisers;  /* of the globals, by id */
    LIST(Node *) waiting; /* a work list, since a chain of calls can be any length */
} Marking;

static void mark_function(Marking *marking, const Function *function) {
    if (!function || marking->reach.functions[function->id]) return;
    marking->reach.functions[function->id] = true;
    if (function->body) PUSH(marking->arena, marking->waiting, function->body);
}

static void mark_symbol(Marking *marking, const Symbol *symbol) {
    if (!symbol || marking->reach.symbols[symbol->id]) return;
    marking->reach.symbols[symbol->id] = true;
    Node *value = marking->initialisers[symbol->id];
    if (value) PUSH(marking->arena, marking->waiting, value);
    EACH (overload, symbol->overloads) mark_function(marking, *overload);
    mark_symbol(marking, symbol->type->symbol);
}

static void mark(Node *node, void *marking) {
    mark_symbol(marking, node->symbol);
    mark_function(marking, node->function);
}

static Reach find_reach(Arena *arena, const Tree *tree, bool all_of_the_users) {
    Marking marking = {.arena = arena,
                       .reach = {NEW_ARRAY(arena, bool, tree->symbols.count),
                                 NEW_ARRAY(arena, bool, tree->functions.count)},
                       .initialisers = NEW_ARRAY(arena, Node *, tree->symbols.count)};
    for (const Node *node = tree->globals; node; node = node->next)
        if (node->kind == NODE_VARIABLE) marking.initialisers[node->symbol->id] = node->a;
    mark_function(&marking, tree->start);
    mark_function(&marking, tree->shade);
    mark_symbol(&marking, tree->frag_coord);
    for (Node *node = tree->globals; node; node = node->next) {
        const Symbol *symbol = node->function ? node->function->symbol : node->symbol;
        /* A global's initialiser runs, with its side effects, whether or not it is read. */
        const bool runs = node->kind == NODE_VARIABLE && symbol->storage == STORAGE_PLAIN;
        if (symbol && !symbol->host && (runs || all_of_the_users)) mark(node, &marking);
    }
    while (marking.waiting.count)
        each_node_of(marking.waiting.at[--marking.waiting.count], mark, &marking);
    return marking.reach;
}

Reach reach_when_run(Arena *arena, const Tree *tree) { return find_reach(arena, tree, false); }

Reach reach_when_printed(Arena *arena, const Tree *tree) { return find_reach(arena, tree, true); }
