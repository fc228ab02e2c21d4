#include "glsl/syntax/tree.h"

#include "glsl/preprocess/operators.h"

Node *node_new(Tree *tree, NodeKind kind, Place place, Node *a, Node *b) {
    Node *node = NEW(tree->arena, Node);
    *node = (Node){.kind = kind, .place = place, .type = &unknown_type, .a = a, .b = b};
    return node;
}

Node *node_text(Tree *tree, NodeKind kind, Place place, const char *text, const Type *type) {
    Node *node = node_new(tree, kind, place, NULL, NULL);
    node->text = text;
    node->type = type;
    node->constant = kind == NODE_LITERAL;
    return node;
}

Node *node_float(Tree *tree, Place place, const char *text) {
    return node_text(tree, NODE_LITERAL, place, text, type_basic(TYPE_FLOAT, 1, 1));
}

Node *node_bracketed(Tree *tree, Node *inner) {
    Node *outer = node_new(tree, NODE_BRACKETS, inner->place, inner, NULL);
    outer->type = inner->type;
    outer->constant = inner->constant;
    return outer;
}

Node *node_symbol(Tree *tree, NodeKind kind, Place place, Symbol *symbol) {
    Node *node = node_text(tree, kind, place, symbol->name->text, symbol->type);
    node->symbol = symbol;
    node->constant = kind == NODE_NAME && symbol->constant;
    return node;
}

Symbol *variable_new(Tree *tree, const char *name, Place place, const Type *type) {
    Symbol *symbol = NEW(tree->arena, Symbol);
    *symbol = (Symbol){.name = name_of(tree->names, name),
                       .printed = name,
                       .place = place,
                       .type = type,
                       .qualifiers = ""};
    return symbol;
}

Node *node_list(Node *first, ...) {
    va_list rest;
    va_start(rest, first);
    for (Node *last = first; last; last = last->next) last->next = va_arg(rest, Node *);
    va_end(rest);
    return first;
}

int node_count(const Node *list) {
    int count = 0;
    for (; list; list = list->next) count++;
    return count;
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

void each_child(Node *node, void (*visit)(Node *child, void *context), void *context) {
    Node *const lists[] = {node->kind == NODE_VARIABLE   ? node->symbol->value
                           : node->kind == NODE_FUNCTION ? node->function->body
                                                         : node->a,
                           node->b, node->c, node->d};
    for (int i = 0; i < COUNT(lists); i++)
        for (Node *child = lists[i]; child; child = child->next) visit(child, context);
}

bool is_assignment(const Node *node) {
    if (node->kind == NODE_PREFIX) return node->text[1] != 0; /* ++ or -- */
    if (node->kind == NODE_BINARY) return *node->text != ',' && !precedence_of(node->text);
    return node->kind == NODE_POSTFIX;
}

Symbol *root_symbol(const Node *node) {
    while (node->kind == NODE_FIELD || node->kind == NODE_INDEX || node->kind == NODE_BRACKETS)
        node = node->a;
    return node->kind == NODE_NAME ? node->symbol : NULL;
}
