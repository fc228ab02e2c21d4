#include "glsl/syntax/functions.h"

#include "base/bounds.h"
#include "glsl/syntax/expressions.h"
#include "glsl/syntax/make.h"
#include "glsl/syntax/specifiers.h"
#include "glsl/syntax/statements.h"
#include "glsl/syntax/typing.h"

static Symbol *parse_parameter(Parser *p, Chain *out) {
    const Qualifiers qualifiers = parse_qualifiers(p);
    const Token *name = p->at;
    const Type *type = parse_type(p, out);
    const bool named = p->at->kind == TOKEN_NAME;
    if (named) name = take_token(p);
    Symbol *symbol = symbol_new(p, SYMBOL_VARIABLE, name, parse_array_suffix(p, type));
    symbol->storage = qualifiers.storage;
    symbol->parameter = true;
    if (!type_is_complete(symbol->type)) note_untyped(p->tree, name->place);
    if (named)
        declare(p, symbol);
    else
        symbol->name = symbol->printed = fresh_name(p->tree, "unnamed");
    return symbol;
}

static bool same_parameters(const Function *a, const Function *b) {
    if (a->parameters.count != b->parameters.count) return false;
    for (int i = 0; i < a->parameters.count; i++)
        if (!types_equal(a->parameters.at[i]->type, b->parameters.at[i]->type)) return false;
    return true;
}

static Symbol *function_symbol(Parser *p, const Token *name) {
    Symbol *symbol = name->place.source->host ? name->name->host_symbol : name->name->symbol;
    if (symbol && symbol->kind == SYMBOL_FUNCTION) return symbol;
    symbol = symbol_new(p, SYMBOL_FUNCTION, name, &unknown_type);
    declare(p, symbol);
    return symbol;
}

/* The function as calls know it: the one that a prototype has announced, or else this one. */
static Function *merge_overload(Parser *p, const Function *fresh, bool defines) {
    EACH (overload, fresh->symbol->overloads) {
        Function *known = *overload;
        if (!same_parameters(known, fresh)) continue;
        if (defines && known->body)
            reject_at(p->scratch, SV_SHADER, fresh->place, "'%s' is already defined, at %s",
                      fresh->symbol->name, place_name(p->scratch, known->place));
        if (defines) {
            known->place = fresh->place;
            known->parameters = fresh->parameters;
            known->result = fresh->result;
        }
        return known;
    }
    if (fresh->symbol->overloads.count >= LIMIT_OVERLOADS)
        reject_at(p->scratch, SV_SHADER, fresh->place, "a function may have at most %d overloads",
                  LIMIT_OVERLOADS);
    return function_add(p->tree, *fresh);
}

void parse_function(Parser *p, const Type *result, Chain *out) {
    const Token *name = take_token(p);
    Function fresh = {.symbol = function_symbol(p, name), .place = name->place, .result = result};
    open_scope(p);
    expect(p, "(");
    if (token_is(p->at, "void") && token_is(p->at + 1, ")")) take_token(p);
    if (!token_is(p->at, ")")) do
            PUSH(p->tree->arena, fresh.parameters, parse_parameter(p, out));
        while (take_if(p, ","));
    expect(p, ")");
    const bool defines = !take_if(p, ";");
    Function *function = merge_overload(p, &fresh, defines);
    Node *node =
        node_new(p->tree, defines ? NODE_FUNCTION : NODE_PROTOTYPE, name->place, NULL, NULL);
    node->function = function;
    if (defines) {
        p->function = function;
        function->body = parse_block(p);
        function->body->a = with_temporaries(p, function->body->a);
    } else {
        function->has_prototype = true;
    }
    close_scope(p);
    chain_add(out, node);
}
