#include "glsl/syntax/expressions.h"

#include "base/bounds.h"
#include "base/text.h"
#include "glsl/syntax/compound.h"
#include "glsl/syntax/make.h"
#include "glsl/syntax/names.h"

static Node *operation(Parser *p, NodeKind kind, const Token *token, Operator op, Node *a,
                       Node *b) {
    Node *node = node_new(p->tree, kind, token->place, a, b);
    node->op = op;
    return finished(p, node);
}

static Node *literal(Parser *p, const Token *token, BaseType base, const char *text) {
    Node *node = make_literal(p->tree, token->place, base, text);
    node->made = false;
    return node;
}

static Node *parse_number(Parser *p) {
    const Token *token = take_token(p);
    const char *text = token->name->text;
    const bool hex = text[0] == '0' && (text[1] | 32) == 'x';
    char *suffix = NULL;
    BaseType base = !hex && strpbrk(text, ".eEfF") ? TYPE_FLOAT : TYPE_INT;
    if (base == TYPE_FLOAT)
        (void)strtod(text, &suffix);
    else
        (void)strtoull(text, &suffix, 0);
    const int kind = *suffix ? word_index(suffix, base == TYPE_FLOAT ? "f|lf" : "u") : 0;
    if (kind < 0) reject_at(p->scratch, SV_SHADER, token->place, "'%s' is not a number", text);
    if (*suffix) base = base == TYPE_INT ? TYPE_UINT : kind ? TYPE_DOUBLE : TYPE_FLOAT;
    if (base == TYPE_FLOAT && !strpbrk(text, ".eE")) /* 1f */
        text = text_format(p->tree->arena, "%.*s.0", (int)(suffix - text), text);
    return literal(p, token, base, text);
}

static Node *parse_arguments(Parser *p) {
    Chain arguments = {0};
    expect(p, "(");
    if (token_is(p->at, "void") && token_is(p->at + 1, ")")) take_token(p);
    if (take_if(p, ")")) return NULL;
    do chain_add(&arguments, parse_assignment(p));
    while (take_if(p, ","));
    expect(p, ")");
    return arguments.first;
}

static int dimensions_of(const Type *type) {
    return type->element ? 1 + dimensions_of(type->element) : 0;
}

const Type *parse_array_suffix(Parser *p, const Type *element) {
    const Place place = p->at->place;
    if (!take_if(p, "[")) return element;
    Node *size = token_is(p->at, "]") ? NULL : parse_assignment(p);
    expect(p, "]");
    descend(p);
    element = parse_array_suffix(p, element);
    ascend(p);
    if (dimensions_of(element) >= LIMIT_ARRAY_DIMENSIONS)
        reject_at(p->scratch, SV_SHADER, place, "an array may have at most %d dimensions",
                  LIMIT_ARRAY_DIMENSIONS);
    const bool known = size && size->value && type_is_integer(size->type) &&
                       size->type->rows == 1 && *size->value >= 1 && *size->value <= INT32_MAX;
    return type_array(p->tree->arena, element, known ? (int)*size->value : 0, size);
}

static Node *parse_constructor(Parser *p, const Type *type) {
    Node *node = node_new(p->tree, NODE_CONSTRUCT, take_token(p)->place, NULL, NULL);
    node->type = parse_array_suffix(p, type);
    node->a = parse_arguments(p);
    return finished(p, node);
}

static Node *parse_primary(Parser *p) {
    const Token *token = p->at;
    const char *text = token->name->text;
    if (token->kind == TOKEN_NUMBER) return parse_number(p);
    if (take_if(p, "(")) {
        Node *inner = parse_expression(p);
        expect(p, ")");
        return inner;
    }
    if (token->kind != TOKEN_NAME || word_in(text, "if|else|for|while|do|" JUMP_WORDS))
        reject_token(p, "an expression");
    const Type *type = type_named(token);
    if (type) return parse_constructor(p, type);
    take_token(p);
    if (word_in(text, "true|false")) return literal(p, token, TYPE_BOOL, text);
    if (same(text, "gl_FragData") && take_if(p, "[")) {
        const Node *index = parse_expression(p);
        expect(p, "]");
        return resolve_frag_data(p, token, index);
    }
    return token_is(p->at, "(") ? resolve_call(p, token, parse_arguments(p))
                                : resolve_name(p, token);
}

static Node *parse_member(Parser *p, Node *object) {
    const Token *name = expect_name(p);
    if (!token_is(name, "length") || !take_if(p, "(")) return resolve_member(p, object, name);
    expect(p, ")");
    /* A number does not keep the array in use. */
    if (object->kind == NODE_NAME && type_length(object->type))
        return make_int(p->tree, name->place, type_length(object->type));
    return operation(p, NODE_LENGTH, name, OP_NONE, object, NULL);
}

static bool is_step(Operator op) { return op == OP_INCREMENT || op == OP_DECREMENT; }

static Node *parse_postfix(Parser *p) {
    for (Node *node = parse_primary(p);;) {
        const Token *token = p->at;
        if (take_if(p, ".")) {
            node = parse_member(p, node);
        } else if (take_if(p, "[")) {
            node = operation(p, NODE_INDEX, token, OP_NONE, node, parse_expression(p));
            expect(p, "]");
        } else if (is_step(token->name->means.unary)) {
            node = operation(p, NODE_POSTFIX, take_token(p), token->name->means.unary, node, NULL);
        } else {
            return node;
        }
    }
}

static Node *parse_unary(Parser *p) {
    const Operator op = p->at->name->means.unary;
    if (!op) return parse_postfix(p);
    const Token *token = take_token(p);
    descend(p);
    Node *operand = parse_unary(p);
    ascend(p);
    return operation(p, is_step(op) ? NODE_PREFIX : NODE_UNARY, token, op, operand, NULL);
}

static Node *parse_binary(Parser *p, Precedence weakest) {
    Node *left = parse_unary(p);
    for (Operator op; operators[op = p->at->name->means.binary].precedence >= weakest;) {
        const Token *token = take_token(p);
        left = operation(p, NODE_BINARY, token, op, left,
                         parse_binary(p, operators[op].precedence + 1));
    }
    return left;
}

static Node *parse_choice(Parser *p, Node *condition) {
    Node *node = node_new(p->tree, NODE_CHOICE, take_token(p)->place, condition, NULL);
    node->b = parse_expression(p);
    expect(p, ":");
    node->c = parse_assignment(p);
    return finished(p, node);
}

static Node *parse_compound(Parser *p, Node *target) {
    const Token *token = take_token(p);
    Node *value = parse_assignment(p);
    const Node *written = checked_depth(p, &(Node){.place = token->place, .a = target, .b = value});
    Node *node = lower_compound(p->tree, token->name->means.assigning, token->place, target, value,
                                &p->temporaries, p->scope);
    node->depth = written->depth;
    return node;
}

Node *parse_assignment(Parser *p) {
    descend(p);
    Node *node = parse_binary(p, PRECEDENCE_OR);
    const Token *token = p->at;
    if (token_is(token, "?"))
        node = parse_choice(p, node);
    else if (token->name->means.assigning)
        node = parse_compound(p, node);
    else if (take_if(p, "="))
        node = operation(p, NODE_ASSIGN, token, OP_NONE, node, parse_assignment(p));
    ascend(p);
    return node;
}

Node *parse_expression(Parser *p) {
    Node *node = parse_assignment(p);
    for (const Token *token = p->at; take_if(p, ","); token = p->at)
        node = operation(p, NODE_BINARY, token, OP_COMMA, node, parse_assignment(p));
    return node;
}
