#include "glsl/syntax/tree.h"

Node *node_new(Tree *tree, NodeKind kind, Place place, Node *a, Node *b) {
    Node *node = NEW(tree->arena, Node);
    *node = (Node){.kind = kind, .place = place, .type = &unknown_type, .a = a, .b = b};
    return node;
}

Symbol *symbol_add(Tree *tree, Symbol symbol) {
    Symbol *added = NEW(tree->arena, Symbol);
    *added = symbol;
    added->id = tree->symbols.count;
    PUSH(tree->arena, tree->symbols, added);
    return added;
}

Function *function_add(Tree *tree, Function function) {
    Function *added = NEW(tree->arena, Function);
    *added = function;
    added->id = tree->functions.count;
    PUSH(tree->arena, tree->functions, added);
    PUSH(tree->arena, added->symbol->overloads, added);
    return added;
}

void chain_add(Chain *chain, Node *node) {
    *(chain->last ? &chain->last->next : &chain->first) = node;
    chain->last = node;
}

Node *node_list(Node *first, ...) {
    va_list rest;
    va_start(rest, first);
    for (Node *last = first; last; last = last->next) last->next = va_arg(rest, Node *);
    va_end(rest);
    return first;
}

void node_prepend(Node **list, Node *node) {
    node->next = *list;
    *list = node;
}

void node_append(Node **list, Node *nodes) {
    while (*list) list = &(*list)->next;
    *list = nodes;
}

void node_replace(Node *node, const Node *with) {
    Node *next = node->next;
    *node = *with;
    node->next = next;
}

Node *node_detached(Tree *tree, const Node *node) {
    Node *copy = NEW(tree->arena, Node);
    node_replace(copy, node);
    return copy;
}

void each_child(const Node *node, Visit *visit, void *context) {
    Node *const lists[] = {node->kind == NODE_FUNCTION ? node->function->body : node->a, node->b,
                           node->c, node->d};
    for (int i = 0; i < COUNT(lists); i++)
        for (Node *child = lists[i]; child; child = child->next) visit(child, context);
}

typedef struct {
    Visit *visit;
    void *context;
} Visitor;

static void visit_upwards(Node *node, void *context) {
    const Visitor *visitor = context;
    each_child(node, visit_upwards, context);
    visitor->visit(node, visitor->context);
}

void each_node_of(Node *node, Visit *visit, void *context) {
    visit_upwards(node, &(Visitor){visit, context});
}

void each_node(const Tree *tree, Visit *visit, void *context) {
    for (Node *node = tree->globals; node; node = node->next) each_node_of(node, visit, context);
}

typedef struct {
    bool (*wanted)(const Node *node);
    bool found;
} Search;

static void search_child(Node *child, void *context) {
    Search *search = context;
    search->found = search->found || node_contains(child, search->wanted);
}

bool node_contains(const Node *node, bool (*wanted)(const Node *node)) {
    Search search = {wanted, wanted(node)};
    each_child(node, search_child, &search);
    return search.found;
}

int node_count(const Node *list) {
    int count = 0;
    for (; list; list = list->next) count++;
    return count;
}

const Node *root_of_target(const Node *node) {
    while (node->kind == NODE_FIELD || node->kind == NODE_SWIZZLE || node->kind == NODE_INDEX ||
           node->kind == NODE_UNKNOWN_FIELD || node->kind == NODE_CONVERT_BACK)
        node = node->a;
    return node;
}

bool may_be_zero(const Node *node) {
    if (!node->value) return true;
    for (int i = type_components(node->type) - 1; i >= 0; i--)
        if (node->value[i] == 0) return true;
    return false;
}

bool may_divide_by_zero(const Node *node) {
    return is_binary(node, OP_DIVIDE) && node->type->base == TYPE_FLOAT && !node->constant &&
           !is_ours(node) && may_be_zero(node->b);
}

Symbol *prelude_symbol(const Tree *tree, const char *name) {
    Symbol *found = NULL;
    EACH (symbol, tree->symbols) {
        if (!(*symbol)->host || (*symbol)->scope || !same((*symbol)->name, name)) continue;
        found = *symbol;
        if (found->place.source->has_inputs) break;
    }
    return found;
}
