#include "glsl/syntax/declarations.h"

#include "base/text.h"
#include "glsl/syntax/expressions.h"
#include "glsl/syntax/specifiers.h"
#include "glsl/syntax/typing.h"

/* A list in braces becomes a constructor, which can also stand in an assignment. */
static Node *parse_initialiser(Parser *p, const Type *type) {
    const Place place = p->at->place;
    if (!take_if(p, "{")) return parse_assignment(p);
    descend(p);
    Node *node = node_new(p->tree, NODE_CONSTRUCT, place, NULL, NULL);
    Chain items = {0};
    int count = 0;
    do {
        if (token_is(p->at, "}")) break;
        const Type *item =
            count < type->fields.count ? type->fields.at[count].type : type_of_element(type);
        chain_add(&items, parse_initialiser(p, item));
        count++;
    } while (take_if(p, ","));
    expect(p, "}");
    ascend(p);
    node->a = items.first;
    node->type = type;
    return finished(p, node);
}

/* Declares a variable. `value` may be NULL. */
static Node *declare_variable(Parser *p, const Token *name, const Type *type, Qualifiers qualifiers,
                              Node *value) {
    if (value) {
        type = type_sized_like(p->tree->arena, type, value->type);
        convert_to(p->tree, value, type);
    }
    if (!type_is_complete(type)) note_untyped(p->tree, name->place);
    Symbol *symbol = symbol_new(p, SYMBOL_VARIABLE, name, type);
    symbol->storage = qualifiers.storage;
    symbol->qualifiers = qualifiers.kept;
    if (symbol->storage == STORAGE_CONST && value) {
        symbol->constant = value->constant;
        symbol->value = types_equal(value->type, type) ? value->value : NULL;
        if (!value->constant) symbol->storage = STORAGE_PLAIN;
    }
    if (symbol->storage == STORAGE_OUT && !p->scope && p->tree->stage == SHADER_FRAGMENT) {
        symbol->storage = STORAGE_PLAIN;
        if (!p->output && !qualifiers.elsewhere) p->output = symbol;
    }
    declare(p, symbol);
    Node *node = node_new(p->tree, NODE_VARIABLE, name->place, value, NULL);
    node->symbol = symbol;
    return checked_depth(p, node);
}

static void parse_variables(Parser *p, const Type *base, Qualifiers qualifiers, Chain *out) {
    do {
        const Token *name = expect_name(p);
        const Type *type = parse_array_suffix(p, base);
        Node *value = take_if(p, "=") ? parse_initialiser(p, type) : NULL;
        const bool redeclares = starts_with(name->name->text, "gl_") && !name->place.source->host;
        if (!redeclares) chain_add(out, declare_variable(p, name, type, qualifiers, value));
    } while (take_if(p, ","));
    expect(p, ";");
}

Node *parse_condition_variable(Parser *p) {
    const Type *type = type_named(take_token(p));
    const Token *name = expect_name(p);
    expect(p, "=");
    return declare_variable(p, name, type, (Qualifiers){0}, parse_assignment(p));
}

/* A block becomes plain variables, so that they can be given their values by name. */
static void parse_open_block(Parser *p, Qualifiers qualifiers, Chain *out) {
    const Token *name = take_token(p);
    Type *type = parse_fields(p, out);
    if (!take_if(p, ";")) {
        parse_variables(p, declare_struct(p, name, false, type, out), qualifiers, out);
        return;
    }
    EACH (field, type->fields) {
        const Token member = {.name = name_of(p->names, field->name), .place = field->place};
        chain_add(out, declare_variable(p, &member, field->type, qualifiers, NULL));
    }
}

static void parse_verbatim_block(Parser *p, const Token *from, Chain *out) {
    skip_past(p, "}");
    skip_past(p, ";");
    Builder text = {0};
    for (const Token *token = from; token < p->at; token++)
        append_format(p->tree->arena, &text, "%s ", token->name->text);
    Node *node = node_new(p->tree, NODE_VERBATIM, from->place, NULL, NULL);
    node->text = text.at;
    note_untyped(p->tree, from->place);
    chain_add(out, node);
}

bool at_declaration(const Parser *p) {
    if (p->at->kind != TOKEN_NAME) return false;
    if (at_qualifier(p) || token_is(p->at, "struct") || token_is(p->at, "precision")) return true;
    const Token *next = p->at + 1;
    if (!type_named(p->at))
        return next->kind == TOKEN_NAME && !look_up(p->at); /* a mistyped type */
    for (int depth = 0; next->kind != TOKEN_END && (depth || token_is(next, "[")); next++)
        depth += token_is(next, "[") - token_is(next, "]");
    return !token_is(next, "(");
}

const Type *parse_declaration(Parser *p, Chain *out) {
    const Token *start = p->at;
    if (take_if(p, "precision")) {
        parse_qualifiers(p);
        expect_name(p);
        expect(p, ";");
        return NULL;
    }
    const Qualifiers qualifiers = parse_qualifiers(p);
    if (p->at > start && take_if(p, ";")) return NULL;
    const bool block = p->at > start && p->at->kind == TOKEN_NAME && !token_is(p->at, "struct") &&
                       token_is(p->at + 1, "{");
    const bool unwritten = qualifiers.storage == STORAGE_IN && p->tree->stage == SHADER_FRAGMENT &&
                           !p->tree->has_vertex_stage;
    if (block && (qualifiers.storage == STORAGE_UNIFORM || unwritten)) {
        parse_open_block(p, qualifiers, out);
    } else if (block) {
        parse_verbatim_block(p, start, out);
    } else if (token_is(start, "invariant") && p->at == start + 1 && !type_named(p->at)) {
        skip_past(p, ";");
    } else {
        const Type *type = parse_type(p, out);
        if (take_if(p, ",") || !take_if(p, ";")) { /* browsers let `float, a;` by */
            if (p->at->kind == TOKEN_NAME && token_is(p->at + 1, "(")) return type;
            parse_variables(p, type, qualifiers, out);
        }
    }
    return NULL;
}
