#include "glsl/syntax/parser.h"

#include "base/bounds.h"
#include "base/text.h"
#include "glsl/syntax/typing.h"

const Token *take_token(Parser *p) { return p->at->kind == TOKEN_END ? p->at : p->at++; }

bool take_if(Parser *p, const char *text) {
    if (!token_is(p->at, text)) return false;
    p->at++;
    return true;
}

void reject_token(const Parser *p, const char *wanted) {
    const Token *found = p->at, *before = found > p->first ? found - 1 : found;
    if (found->kind == TOKEN_OTHER)
        reject_at(p->scratch, SV_SHADER, found->place, "the character '%s' is no part of GLSL%s",
                  (unsigned char)*found->name->text < ' ' ? "?" : found->name->text,
                  *found->name->text & 0x80 ? "; type it again as plain ASCII" : "");
    const bool past_end = found->kind == TOKEN_END || found->place.source->host;
    /* A missing semicolon belongs at the end of the line before, not at the start of the next. */
    if (past_end || (found->starts_line && same(wanted, "';'"))) {
        while (before > p->first && before->place.source->host) before--;
        Place place = before->place;
        if (starts_with(place.source->text + place.offset, before->name->text))
            place.offset += (int)strlen(before->name->text);
        reject_at(p->scratch, SV_SHADER, place, "expected %s%s", wanted,
                  past_end ? " before the end of the file" : "");
    }
    reject_at(p->scratch, SV_SHADER, found->place, "expected %s, not '%s'", wanted,
              found->name->text);
}

void expect(Parser *p, const char *text) {
    if (!take_if(p, text)) reject_token(p, text_format(p->scratch, "'%s'", text));
}

const Token *expect_name(Parser *p) {
    if (p->at->kind != TOKEN_NAME) reject_token(p, "a name");
    return take_token(p);
}

void skip_past(Parser *p, const char *text) {
    while (p->at->kind != TOKEN_END && !token_is(p->at, text)) take_token(p);
    expect(p, text);
}

static _Noreturn void reject_depth(const Parser *p, Place place) {
    reject_at(p->scratch, SV_INPUT, place, "the code nests past the limit of %d levels",
              LIMIT_NESTING);
}

void descend(Parser *p) {
    if (++p->depth > LIMIT_NESTING) reject_depth(p, p->at->place);
}

void ascend(Parser *p) { p->depth--; }

static void note_depth(Node *child, void *deepest) {
    *(int *)deepest = MAX(*(int *)deepest, child->depth);
}

Node *checked_depth(Parser *p, Node *node) {
    int deepest = 0;
    each_child(node, note_depth, &deepest);
    if (deepest >= LIMIT_NESTING) reject_depth(p, node->place);
    node->depth = (uint16_t)(deepest + 1);
    return node;
}

Node *finished(Parser *p, Node *node) { return add_type(p->tree, checked_depth(p, node)); }

Node *with_temporaries(Parser *p, Node *list) {
    node_append(&p->temporaries.first, list);
    list = p->temporaries.first;
    p->temporaries = (Chain){0};
    return list;
}

void open_scope(Parser *p) { p->scope++; }

void close_scope(Parser *p) {
    for (; p->hidden.count; p->hidden.count--) {
        const Hidden last = p->hidden.at[p->hidden.count - 1];
        if (last.name->symbol->scope != p->scope) break;
        last.name->symbol = last.outer;
    }
    p->scope--;
}

const char *safe_name(Arena *arena, const Name *name) {
    const char *text = name->text;
    const bool clashes = name->reserved || strncasecmp(text, "sv_", 3) == 0 ||
                         (starts_with(text, "sv") && text[2] && text[3] == '_') ||
                         starts_with(text, "GL_") || starts_with(text, "__");
    return clashes ? text_format(arena, "svu_%s", text) : text;
}

Symbol *symbol_new(Parser *p, SymbolKind kind, const Token *name, const Type *type) {
    const char *text = name->name->text;
    Symbol *symbol = symbol_add(p->tree, (Symbol){.kind = kind,
                                                  .name = text,
                                                  .place = name->place,
                                                  .type = type,
                                                  .scope = p->scope,
                                                  .host = name->place.source->host});
    /* The second prefix is for a name that both the prelude and a dialect's inputs declare. */
    const char *prefix = name->name->host_symbol ? "svo_" : "svh_";
    if (symbol->host && !p->scope)
        symbol->printed =
            starts_with(text, "sv_") ? text : text_format(p->tree->arena, "%s%s", prefix, text);
    else
        symbol->printed = safe_name(p->tree->arena, name->name);
    return symbol;
}

void declare(Parser *p, Symbol *symbol) {
    Name *name = name_of(p->names, symbol->name);
    if (symbol->host && !symbol->scope) {
        if (!name->host_symbol || !name->host_symbol->place.source->has_inputs)
            name->host_symbol = symbol;
        return;
    }
    /* GLSL ES 1.00 lets a body declare a parameter's or a loop counter's name again. */
    if (name->symbol && name->symbol->scope && name->symbol->scope == symbol->scope - 1)
        symbol->printed = text_format(p->tree->arena, "svu_%d_%s", symbol->scope, name->text);
    if (symbol->scope) PUSH(p->scratch, p->hidden, (Hidden){name, name->symbol});
    name->symbol = symbol;
}

Symbol *look_up(const Token *name) {
    Symbol *own = name->name->symbol, *host = name->name->host_symbol;
    if (own && own->scope) return own;
    return host && (name->place.source->host || !own) ? host : own;
}

const Type *type_named(const Token *name) {
    const Symbol *symbol = look_up(name);
    if (!symbol) return name->name->type;
    return symbol->kind == SYMBOL_STRUCT ? symbol->type : NULL;
}
