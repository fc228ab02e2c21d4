#include "base/text.h"
#include "glsl/preprocess/operators.h"
#include "glsl/syntax/parser.h"

static bool all_constant(const Node *list) {
    for (; list; list = list->next)
        if (!list->constant) return false;
    return true;
}

static Node *combine(Parser *p, NodeKind kind, const Token *op, Node *a, Node *b,
                     const Type *type) {
    Node *node = node_new(p->tree, kind, op->place, a, b);
    node->text = op->name->text;
    node->type = type;
    node->constant = all_constant(a) && all_constant(b) && !token_is(op, ",");
    if (is_assignment(node)) {
        node->constant = false;
        Symbol *target = root_symbol(a);
        if (target) target->writes++;
    }
    return checked_depth(p, node);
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
    if (kind < 0) reject_at(p->arena, SV_SHADER, token->place, "'%s' is not a number", text);
    if (*suffix) base = base == TYPE_INT ? TYPE_UINT : kind ? TYPE_DOUBLE : TYPE_FLOAT;
    if (base == TYPE_FLOAT && !strpbrk(text, ".eE")) /* 1f */
        text = text_format(p->arena, "%.*s.0", (int)(suffix - text), text);
    return node_text(p->tree, NODE_LITERAL, token->place, text, type_basic(base, 1, 1));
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

static Node *parse_constructor(Parser *p, const Type *type) {
    const Token *name = take_token(p);
    type = parse_array_suffix(p, type);
    Node *arguments = parse_arguments(p);
    if (type->base == TYPE_ARRAY && !type->length && !type->size)
        type = type_array(p->arena, type->element, node_count(arguments), NULL);
    return combine(p, NODE_CONSTRUCT, name, arguments, NULL, type);
}

typedef enum { FIT_NONE, FIT_MAYBE, FIT_EXACT } Fit;

static Fit fit_of(const Function *function, const Node *arguments) {
    if (function->parameters.count != node_count(arguments)) return FIT_NONE;
    Fit fit = FIT_EXACT;
    for (int i = 0; arguments; i++, arguments = arguments->next) {
        const Type *given = arguments->type, *wanted = function->parameters.at[i]->type;
        if (types_equal(given, wanted)) continue;
        const bool converts = type_is_numeric(given) && type_is_numeric(wanted) &&
                              given->base < wanted->base && given->rows == wanted->rows &&
                              given->columns == wanted->columns;
        const bool unsure = given->base == TYPE_UNKNOWN ||
                            (given->base == TYPE_ARRAY && wanted->base == TYPE_ARRAY);
        if (!converts && !unsure) return FIT_NONE;
        fit = FIT_MAYBE;
    }
    return fit;
}

static int count_fits(const Symbol *symbol, const Node *arguments, Fit least, Function **last) {
    int fits = 0;
    EACH (overload, symbol->overloads)
        if (fit_of(*overload, arguments) >= least) {
            *last = *overload;
            fits++;
        }
    return fits;
}

void resolve_call(Node *call, Symbol *symbol) {
    Function *function = NULL;
    const bool certain = count_fits(symbol, call->a, FIT_EXACT, &function) == 1 ||
                         count_fits(symbol, call->a, FIT_MAYBE, &function) == 1;
    call->symbol = symbol;
    call->builtin = NULL;
    call->constant = false;
    call->function = certain ? function : NULL;
    call->type = certain && function ? function->result : &unknown_type;
}

static bool writes_argument(const Node *call, int index) {
    if (call->builtin) return call->builtin->effect == EFFECT_WRITES && index > 0;
    if (!call->function) return true;
    const Storage storage = call->function->parameters.at[index]->storage;
    return storage == STORAGE_OUT || storage == STORAGE_INOUT;
}

/* A shader may add overloads to a built-in function, or to one of the prelude's. Each call goes to
 * the innermost that has an overload for it. */
static Symbol *callee_of(const Token *name, const Node *arguments) {
    Symbol *own = look_up(name), *host = name->name->host_symbol;
    Function *unused = NULL;
    if (own && own->kind == SYMBOL_FUNCTION && count_fits(own, arguments, FIT_MAYBE, &unused))
        return own;
    if (host && host->kind == SYMBOL_FUNCTION && count_fits(host, arguments, FIT_MAYBE, &unused))
        return host;
    return name->name->builtin ? NULL : own;
}

static Node *parse_call(Parser *p) {
    const Token *name = take_token(p);
    Node *call = combine(p, NODE_CALL, name, parse_arguments(p), NULL, &unknown_type);
    Symbol *symbol = callee_of(name, call->a);
    if (symbol && name->place.source->host && !symbol->host && name->name->builtin) symbol = NULL;
    call->builtin = name->name->builtin;
    call->constant &= call->builtin && call->builtin->effect == EFFECT_NONE;
    if (symbol) {
        resolve_call(call, symbol);
        if (name->place.source->host && !symbol->host) p->tree->entry = symbol->place;
    } else if (call->builtin) {
        call->type = builtin_result(call->builtin, call->a);
        call->text = builtin_modern_name(call->text);
    }
    int index = 0;
    for (const Node *argument = call->a; argument; argument = argument->next)
        if (writes_argument(call, index++) && root_symbol(argument))
            root_symbol(argument)->writes++;
    return call;
}

static Symbol *host_symbol(Parser *p, const char *name) {
    return name_of(p->tree->names, name)->host_symbol;
}

/* The fragment stage's built-in variables are ours, so that samples can move and be summed. */
static Symbol *stand_in_for(Parser *p, const Token *name) {
    if (token_is(name, "gl_FragCoord")) return host_symbol(p, "sv_FragCoord");
    if (token_is(name, "gl_FragColor")) return host_symbol(p, "sv_FragColor");
    if (token_is(name, "sv_output")) return p->output ? p->output : host_symbol(p, "sv_FragColor");
    if (!token_is(name, "gl_FragData") || !take_if(p, "[")) return NULL;
    double index[4] = {0};
    const bool first = !constant_value(parse_expression(p), index) || index[0] == 0;
    expect(p, "]");
    return host_symbol(p, first ? "sv_FragColor" : "sv_unused_output");
}

static Node *parse_name(Parser *p) {
    const Token *name = take_token(p);
    Symbol *symbol = look_up(name);
    if (!symbol) symbol = stand_in_for(p, name);
    if (symbol) return node_symbol(p->tree, NODE_NAME, name->place, symbol);
    if (token_is(name, "true") || token_is(name, "false"))
        return node_text(p->tree, NODE_LITERAL, name->place, name->name->text,
                         type_basic(TYPE_BOOL, 1, 1));
    Node *node =
        node_text(p->tree, NODE_NAME, name->place, safe_name(p->arena, name->name), &unknown_type);
    node->constant = starts_with(node->text, "gl_Max");
    return node;
}

static Node *parse_primary(Parser *p) {
    const Token *token = p->at;
    if (token->kind == TOKEN_NUMBER) return parse_number(p);
    if (take_if(p, "(")) {
        Node *inner = parse_expression(p);
        expect(p, ")");
        return combine(p, NODE_BRACKETS, token, inner, NULL, inner->type);
    }
    if (token->kind != TOKEN_NAME ||
        word_in(token->name->text, "if|else|for|while|do|return|break|continue|discard"))
        reject_token(p, "an expression");
    const Type *type = type_named(token);
    if (type) return parse_constructor(p, type);
    return token_is(token + 1, "(") ? parse_call(p) : parse_name(p);
}

static Node *parse_member(Parser *p, Node *object) {
    const Token *name = expect_name(p);
    if (token_is(name, "length") && take_if(p, "(")) {
        expect(p, ")");
        /* As a number it can go to the vertex stage, where the array may not exist. */
        if (object->kind == NODE_NAME && object->type->length)
            return node_text(p->tree, NODE_LITERAL, name->place,
                             text_format(p->arena, "%d", object->type->length),
                             type_basic(TYPE_INT, 1, 1));
        Node *node = combine(p, NODE_LENGTH, name, object, NULL, type_basic(TYPE_INT, 1, 1));
        node->constant = true;
        return node;
    }
    Node *node =
        combine(p, NODE_FIELD, name, object, NULL, type_of_field(object->type, name->name->text));
    if (!type_is_numeric(object->type)) node->text = safe_name(p->arena, name->name);
    return node;
}

static Node *parse_postfix(Parser *p) {
    for (Node *node = parse_primary(p);;) {
        const Token *op = p->at;
        if (take_if(p, ".")) {
            node = parse_member(p, node);
        } else if (take_if(p, "[")) {
            node =
                combine(p, NODE_INDEX, op, node, parse_expression(p), type_of_element(node->type));
            expect(p, "]");
        } else if (take_if(p, "++") || take_if(p, "--")) {
            node = combine(p, NODE_POSTFIX, op, node, NULL, node->type);
        } else {
            return node;
        }
    }
}

static Node *parse_unary(Parser *p) {
    if (p->at->kind != TOKEN_PUNCTUATION || !word_in(p->at->name->text, "+|-|!|~|++|--"))
        return parse_postfix(p);
    const Token *op = take_token(p);
    descend(p);
    Node *operand = parse_unary(p);
    ascend(p);
    return combine(p, NODE_PREFIX, op, operand, NULL, operand->type);
}

static Node *binary(Parser *p, const Token *op, Node *left, Node *right) {
    return combine(p, NODE_BINARY, op, left, right,
                   type_of_binary(op->name->text, left->type, right->type));
}

static Node *parse_binary(Parser *p, int weakest) {
    Node *left = parse_unary(p);
    for (int strength; (strength = (int)precedence_of(p->at->name->text)) >= weakest;) {
        const Token *op = take_token(p);
        left = binary(p, op, left, parse_binary(p, strength + 1));
    }
    return left;
}

static bool at_assignment(const Parser *p) {
    const char *text = p->at->name->text;
    return p->at->kind == TOKEN_PUNCTUATION && text[strlen(text) - 1] == '=';
}

Node *parse_assignment(Parser *p) {
    descend(p);
    Node *node = parse_binary(p, PRECEDENCE_OR);
    const Token *op = p->at;
    if (take_if(p, "?")) {
        Node *yes = parse_expression(p);
        expect(p, ":");
        Node *no = parse_assignment(p);
        node = combine(p, NODE_CHOICE, op, node, yes,
                       yes->type->base >= no->type->base ? yes->type : no->type);
        node->c = no;
        node->constant &= no->constant;
        checked_depth(p, node);
    } else if (at_assignment(p)) {
        take_token(p);
        node = binary(p, op, node, parse_assignment(p));
    }
    ascend(p);
    return node;
}

Node *parse_expression(Parser *p) {
    Node *node = parse_assignment(p);
    while (token_is(p->at, ",")) {
        const Token *op = take_token(p);
        node = binary(p, op, node, parse_assignment(p));
    }
    return node;
}
