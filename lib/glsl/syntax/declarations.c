#include "base/text.h"
#include "glsl/syntax/parser.h"

#define STORAGE_WORDS "const|uniform|in|out|inout|attribute|varying"
#define PRECISION_WORDS "highp|mediump|lowp"
/* These are qualifiers in some versions and plain names in others. */
#define KEPT_WORDS "flat|smooth|noperspective|centroid|precise"
#define DROPPED_WORDS "invariant|sample|coherent|volatile|restrict|readonly|writeonly"

enum { MOST_DIMENSIONS = 8, MOST_OVERLOADS = 1024 };

typedef struct {
    Storage storage;
    const char *kept;
    bool elsewhere; /* it has a location other than 0 */
} Qualifiers;

static bool at_qualifier(const Parser *p) {
    const char *word = p->at->name->text;
    if (p->at->kind != TOKEN_NAME || p->at->name->type) return false;
    if (word_in(word, STORAGE_WORDS "|" PRECISION_WORDS)) return true;
    if (look_up(p->at)) return false;
    if (same(word, "layout")) return token_is(p->at + 1, "(");
    return word_in(word, KEPT_WORDS "|" DROPPED_WORDS) && p->at[1].kind == TOKEN_NAME;
}

static void skip_past(Parser *p, const char *text) {
    while (p->at->kind != TOKEN_END && !token_is(p->at, text)) take_token(p);
    expect(p, text);
}

/* Layouts are dropped: inputs are matched and uniforms are set by name. */
static void parse_layout(Parser *p, Qualifiers *qualifiers) {
    const Token *token = p->at;
    for (skip_past(p, ")"); token < p->at; token++) {
        if (token_is(token, "location") && token + 2 < p->at)
            qualifiers->elsewhere = !token_is(token + 2, "0");
        if (word_in(token->name->text, "origin_upper_left|pixel_center_integer"))
            reject_at(p->arena, SV_SHADER, token->place,
                      "%s is not supported; work the coordinate out from gl_FragCoord",
                      token->name->text);
    }
}

static Qualifiers parse_qualifiers(Parser *p) {
    const bool vertex = p->tree->stage == SHADER_VERTEX;
    const Storage storages[] = {STORAGE_CONST,
                                STORAGE_UNIFORM,
                                STORAGE_IN,
                                STORAGE_OUT,
                                STORAGE_INOUT,
                                STORAGE_IN,
                                vertex ? STORAGE_OUT : STORAGE_IN};
    Qualifiers qualifiers = {.kept = ""};
    while (at_qualifier(p)) {
        const char *word = take_token(p)->name->text;
        if (same(word, "layout"))
            parse_layout(p, &qualifiers);
        else if (word_in(word, STORAGE_WORDS))
            qualifiers.storage = storages[word_index(word, STORAGE_WORDS)];
        else if (word_in(word, KEPT_WORDS) && !strstr(qualifiers.kept, word))
            qualifiers.kept = text_format(p->arena, "%s%s ", qualifiers.kept, word);
    }
    return qualifiers;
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
    if (dimensions_of(element) >= MOST_DIMENSIONS)
        reject_at(p->arena, SV_SHADER, place, "an array may have at most %d dimensions",
                  MOST_DIMENSIONS);
    double length[4] = {0};
    const bool known = size && size->type->base < TYPE_FLOAT && constant_value(size, length) &&
                       length[0] >= 1 && length[0] <= INT32_MAX;
    return type_array(p->arena, element, known ? (int)length[0] : 0, size);
}

static const Type *parse_type(Parser *p, Chain *out);

static Type *parse_fields(Parser *p, Chain *out) {
    Type *type = NEW(p->arena, Type);
    type->base = TYPE_STRUCT;
    descend(p);
    for (expect(p, "{"); !take_if(p, "}"); expect(p, ";")) {
        parse_qualifiers(p);
        const Type *base = parse_type(p, out);
        do {
            const Token *name = expect_name(p);
            Symbol *field = symbol_new(p, SYMBOL_VARIABLE, name, parse_array_suffix(p, base));
            field->printed = safe_name(p->arena, name->name);
            PUSH(p->arena, type->fields, field);
        } while (take_if(p, ","));
    }
    ascend(p);
    return type;
}

/* Bounds what walking a type can cost, since structs of structs double at each level. */
static int count_members(const Type *type, int budget) {
    while (type->element) type = type->element;
    int count = 1;
    EACH (field, type->fields)
        if (count < budget) count += count_members((*field)->type, budget - count);
    return count;
}

/* A struct is declared on its own, ahead of any variables, so one with no name is given one. */
static const Type *declare_struct(Parser *p, const Token *name, bool named, Type *type,
                                  Chain *out) {
    enum { MOST_MEMBERS = 1024 };
    if (count_members(type, MOST_MEMBERS + 1) > MOST_MEMBERS)
        reject_at(p->arena, SV_SHADER, name->place, "a struct may have at most %d members in all",
                  MOST_MEMBERS);
    Symbol *symbol = symbol_new(p, SYMBOL_STRUCT, name, type);
    if (named)
        declare(p, symbol);
    else
        symbol->printed = text_format(p->arena, "sv_struct%d", ++p->tree->serial);
    type->name = symbol->printed;
    chain_add(out, node_symbol(p->tree, NODE_STRUCT, name->place, symbol));
    return type;
}

static const Type *parse_type(Parser *p, Chain *out) {
    const Token *token = p->at;
    if (take_if(p, "struct")) {
        const bool named = p->at->kind == TOKEN_NAME;
        if (named) token = take_token(p);
        return parse_array_suffix(p, declare_struct(p, token, named, parse_fields(p, out), out));
    }
    const Type *type = type_named(token);
    if (!type && token->kind == TOKEN_NAME && !token->place.source->host)
        reject_at(p->arena, SV_SHADER, token->place, "'%s' is not a type%s", token->name->text,
                  did_you_mean(
                      p->arena, token->name->text,
                      "float|int|bool|void|vec2|vec3|vec4|mat2|mat3|mat4|sampler2D|uniform|const"));
    if (!type) reject_token(p, "a declaration");
    take_token(p);
    return parse_array_suffix(p, type);
}

/* A list in braces becomes a constructor, which can also stand in an assignment. */
static Node *parse_initialiser(Parser *p, const Type *type) {
    const Place place = p->at->place;
    if (!take_if(p, "{")) return parse_assignment(p);
    descend(p);
    Node *node = node_new(p->tree, NODE_CONSTRUCT, place, NULL, NULL);
    Chain items = {0};
    node->constant = true;
    int count = 0;
    do {
        if (token_is(p->at, "}")) break;
        const Type *item =
            count < type->fields.count ? type->fields.at[count]->type : type_of_element(type);
        Node *value = parse_initialiser(p, item);
        chain_add(&items, value);
        node->constant &= value->constant;
        count++;
    } while (take_if(p, ","));
    expect(p, "}");
    ascend(p);
    node->a = items.first;
    node->type = type->base == TYPE_ARRAY && !type->size
                     ? type_array(p->arena, type->element, count, NULL)
                     : type;
    return checked_depth(p, node);
}

static void add_variable(Parser *p, Symbol *symbol, Qualifiers qualifiers, Chain *out) {
    const Node *value = symbol->value;
    symbol->storage = qualifiers.storage;
    symbol->qualifiers = qualifiers.kept;
    if (value && symbol->type->base == TYPE_ARRAY && !symbol->type->size &&
        value->type->base == TYPE_ARRAY)
        symbol->type =
            type_array(p->arena, symbol->type->element, value->type->length, value->type->size);
    if (symbol->storage == STORAGE_CONST && value) {
        symbol->constant = value->constant;
        symbol->known =
            value->type->rows == symbol->type->rows && constant_value(value, symbol->numbers);
        if (!value->constant) symbol->storage = STORAGE_PLAIN;
    }
    if (symbol->storage == STORAGE_OUT && !p->scope && p->tree->stage == SHADER_FRAGMENT) {
        symbol->storage = STORAGE_PLAIN;
        if (!p->output && !qualifiers.elsewhere) p->output = symbol;
    }
    declare(p, symbol);
    chain_add(out, checked_depth(p, node_symbol(p->tree, NODE_VARIABLE, symbol->place, symbol)));
}

static void parse_variables(Parser *p, const Type *type, Qualifiers qualifiers, Chain *out) {
    do {
        const Token *name = expect_name(p);
        Symbol *symbol = symbol_new(p, SYMBOL_VARIABLE, name, parse_array_suffix(p, type));
        if (take_if(p, "=")) symbol->value = parse_initialiser(p, symbol->type);
        if (!starts_with(name->name->text, "gl_")) add_variable(p, symbol, qualifiers, out);
    } while (take_if(p, ","));
    expect(p, ";");
}

/* A uniform block becomes plain uniforms, so that they can be set by name. */
static void parse_uniform_block(Parser *p, Qualifiers qualifiers, Chain *out) {
    const Token *name = take_token(p);
    Type *type = parse_fields(p, out);
    if (!take_if(p, ";")) {
        parse_variables(p, declare_struct(p, name, false, type, out), qualifiers, out);
        return;
    }
    EACH (field, type->fields) add_variable(p, *field, qualifiers, out);
}

static void parse_verbatim_block(Parser *p, const Token *from, Chain *out) {
    skip_past(p, "}");
    skip_past(p, ";");
    Builder text = {0};
    for (const Token *token = from; token < p->at; token++)
        append_format(p->arena, &text, "%s ", token->name->text);
    chain_add(out, node_text(p->tree, NODE_VERBATIM, from->place, text.at, &unknown_type));
}

static Symbol *parse_parameter(Parser *p, Chain *out) {
    const Qualifiers qualifiers = parse_qualifiers(p);
    const Token *name = p->at;
    const Type *type = parse_type(p, out);
    const bool named = p->at->kind == TOKEN_NAME;
    if (named) name = take_token(p);
    Symbol *symbol = symbol_new(p, SYMBOL_VARIABLE, name, parse_array_suffix(p, type));
    symbol->storage = qualifiers.storage;
    symbol->parameter = true;
    if (named)
        declare(p, symbol);
    else
        symbol->printed = text_format(p->arena, "sv_unnamed%d", ++p->tree->serial);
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
static Function *merge_overload(Parser *p, Function *fresh, Place place, bool defines) {
    EACH (overload, fresh->symbol->overloads) {
        Function *known = *overload;
        if (!same_parameters(known, fresh)) continue;
        if (defines && known->definition)
            reject_at(p->arena, SV_SHADER, place, "'%s' is already defined, at %s",
                      fresh->symbol->name->text, place_name(p->arena, known->definition->place));
        if (defines) {
            known->parameters = fresh->parameters;
            known->result = fresh->result;
        }
        return known;
    }
    if (fresh->symbol->overloads.count >= MOST_OVERLOADS)
        reject_at(p->arena, SV_SHADER, place, "a function may have at most %d overloads",
                  MOST_OVERLOADS);
    PUSH(p->arena, fresh->symbol->overloads, fresh);
    return fresh;
}

static void parse_function(Parser *p, const Type *result, Chain *out) {
    const Token *name = take_token(p);
    if (p->scope)
        reject_at(p->arena, SV_SHADER, name->place,
                  "a function cannot be declared inside another; is a '}' missing?");
    Function *function = NEW(p->arena, Function);
    *function = (Function){.symbol = function_symbol(p, name), .result = result};
    open_scope(p);
    expect(p, "(");
    if (token_is(p->at, "void") && token_is(p->at + 1, ")")) take_token(p);
    if (!token_is(p->at, ")")) do
            PUSH(p->arena, function->parameters, parse_parameter(p, out));
        while (take_if(p, ","));
    expect(p, ")");
    const bool defines = !take_if(p, ";");
    function = merge_overload(p, function, name->place, defines);
    Node *node = node_symbol(p->tree, defines ? NODE_FUNCTION : NODE_PROTOTYPE, name->place,
                             function->symbol);
    node->function = function;
    if (defines) {
        function->definition = node;
        function->body = parse_block(p);
    } else {
        function->has_prototype = true;
    }
    close_scope(p);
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

void parse_declaration(Parser *p, Chain *out) {
    const Token *start = p->at;
    if (take_if(p, "precision")) {
        parse_qualifiers(p);
        expect_name(p);
        expect(p, ";");
        return;
    }
    const Qualifiers qualifiers = parse_qualifiers(p);
    if (p->at > start && take_if(p, ";")) return;
    const bool block = p->at > start && p->at->kind == TOKEN_NAME && !token_is(p->at, "struct") &&
                       token_is(p->at + 1, "{");
    if (block && qualifiers.storage == STORAGE_UNIFORM) {
        parse_uniform_block(p, qualifiers, out);
    } else if (block) {
        parse_verbatim_block(p, start, out);
    } else if (token_is(start, "invariant") && p->at == start + 1 && !type_named(p->at)) {
        skip_past(p, ";");
    } else {
        const Type *type = parse_type(p, out);
        if (take_if(p, ",") || !take_if(p, ";")) { /* browsers let `float, a;` by */
            if (p->at->kind == TOKEN_NAME && token_is(p->at + 1, "("))
                parse_function(p, type, out);
            else
                parse_variables(p, type, qualifiers, out);
        }
    }
}
