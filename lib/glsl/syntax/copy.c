#include "glsl/syntax/copy.h"

static Symbol *symbol_in(const Tree *tree, const Symbol *symbol) {
    return symbol ? tree->symbols.at[symbol->id] : NULL;
}

static Function *function_in(const Tree *tree, const Function *function) {
    return function ? tree->functions.at[function->id] : NULL;
}

static Node *copy_list(Tree *into, const Node *list) {
    Chain copies = {0};
    for (; list; list = list->next) chain_add(&copies, node_copy(into, list));
    return copies.first;
}

Node *node_copy(Tree *into, const Node *node) {
    Node *copy = node_detached(into, node);
    copy->symbol = symbol_in(into, node->symbol);
    copy->function = function_in(into, node->function);
    if (node->kind == NODE_FUNCTION) copy->function->body = node_copy(into, node->function->body);
    copy->a = copy_list(into, node->a);
    copy->b = copy_list(into, node->b);
    copy->c = copy_list(into, node->c);
    copy->d = copy_list(into, node->d);
    return copy;
}

Tree *tree_copy_names(Arena *arena, const Tree *tree) {
    Tree *copy = NEW(arena, Tree);
    *copy = (Tree){
        .arena = arena, .stage = tree->stage, .entry = tree->entry, .untyped = tree->untyped};
    copy->symbols.capacity = tree->symbols.count;
    copy->symbols.at = NEW_ARRAY(arena, Symbol *, tree->symbols.count);
    copy->functions.capacity = tree->functions.count;
    copy->functions.at = NEW_ARRAY(arena, Function *, tree->functions.count);
    EACH (symbol, tree->symbols) {
        Symbol *twin = symbol_add(copy, **symbol);
        memset(&twin->overloads, 0, sizeof twin->overloads);
    }
    EACH (function, tree->functions) {
        const Function *original = *function;
        Function *twin = function_add(copy, (Function){.symbol = symbol_in(copy, original->symbol),
                                                       .place = original->place,
                                                       .result = original->result,
                                                       .has_prototype = original->has_prototype});
        EACH (parameter, original->parameters)
            PUSH(arena, twin->parameters, symbol_in(copy, *parameter));
    }
    copy->start = function_in(copy, tree->start);
    copy->shade = function_in(copy, tree->shade);
    copy->frag_coord = symbol_in(copy, tree->frag_coord);
    return copy;
}

Tree *tree_copy(Arena *arena, const Tree *tree) {
    Tree *copy = tree_copy_names(arena, tree);
    copy->globals = copy_list(copy, tree->globals);
    return copy;
}
