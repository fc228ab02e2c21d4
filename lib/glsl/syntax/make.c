#include "glsl/syntax/make.h"

#include "base/text.h"
#include "glsl/syntax/overloads.h"
#include "glsl/syntax/typing.h"

Symbol *make_variable(Tree *tree, const char *name, Place place, const Type *type, int scope) {
    return symbol_add(tree, (Symbol){.name = name,
                                     .printed = name,
                                     .place = place,
                                     .type = type,
                                     .scope = scope,
                                     .made = true});
}

const char *fresh_name(const Tree *tree, const char *stem) {
    return text_format(tree->arena, "sv_%s%d", stem, tree->symbols.count);
}

Node *make_statement(Tree *tree, NodeKind kind, Place place, Node *a, Node *b) {
    Node *node = node_new(tree, kind, place, a, b);
    node->made = true;
    return node;
}

static double literal_value(BaseType base, const char *text) {
    switch (base) {
    case TYPE_BOOL: return same(text, "true");
    case TYPE_INT: return (int32_t)(uint32_t)strtoull(text, NULL, 0);
    case TYPE_UINT: return (uint32_t)strtoull(text, NULL, 0);
    case TYPE_FLOAT: return strtof(text, NULL);
    default: return strtod(text, NULL);
    }
}

Node *make_literal(Tree *tree, Place place, BaseType base, const char *text) {
    Node *node = make_statement(tree, NODE_LITERAL, place, NULL, NULL);
    double *value = NEW(tree->arena, double);
    *value = literal_value(base, text);
    node->text = text;
    node->type = type_scalar(base);
    node->constant = true;
    node->value = value;
    return node;
}

Node *make_int(Tree *tree, Place place, int value) {
    return make_literal(tree, place, TYPE_INT, text_format(tree->arena, "%d", value));
}

Node *make_zero(Tree *tree, Place place, const Type *type) {
    Node *node = make_statement(tree, NODE_ZERO, place, NULL, NULL);
    node->type = type;
    return node;
}

Node *make_name(Tree *tree, Place place, Symbol *symbol) {
    Node *node = make_statement(tree, NODE_NAME, place, NULL, NULL);
    node->symbol = symbol;
    return add_type(tree, node);
}

Node *make_unary(Tree *tree, Operator op, Node *a) {
    Node *node = make_statement(tree, NODE_UNARY, a->place, a, NULL);
    node->op = op;
    return add_type(tree, node);
}

Node *make_binary(Tree *tree, Operator op, Node *a, Node *b) {
    Node *node = make_statement(tree, NODE_BINARY, a->place, a, b);
    node->op = op;
    return add_type(tree, node);
}

Node *make_assignment(Tree *tree, Node *target, Node *value) {
    return add_type(tree, make_statement(tree, NODE_ASSIGN, target->place, target, value));
}

Node *make_constructor(Tree *tree, const Type *type, Node *arguments) {
    Node *node = make_statement(tree, NODE_CONSTRUCT, arguments->place, arguments, NULL);
    node->type = type;
    return add_type(tree, node);
}

Node *make_builtin(Tree *tree, Builtin builtin, Node *arguments) {
    Node *node = make_statement(tree, NODE_BUILTIN, arguments->place, arguments, NULL);
    node->builtin = builtin;
    return add_type(tree, node);
}

Node *make_call(Tree *tree, const Symbol *function, Node *arguments) {
    Node *node = make_statement(tree, NODE_CALL, arguments->place, arguments, NULL);
    node->function = choose_overload(function, arguments).function;
    return add_type(tree, node);
}

Node *make_start(Tree *tree, NodeKind kind, Symbol *symbol, Node *value) {
    Node *node = make_statement(tree, kind, symbol->place, value, NULL);
    node->symbol = symbol;
    return node;
}

Node *make_jump(Tree *tree, Place place, Jump jump, Node *value) {
    Node *node = make_statement(tree, NODE_JUMP, place, value, NULL);
    node->jump = jump;
    return node;
}

Node *make_if(Tree *tree, Node *condition, Node *statement) {
    return make_statement(tree, NODE_IF, condition->place, condition,
                          make_statement(tree, NODE_BLOCK, statement->place, statement, NULL));
}
