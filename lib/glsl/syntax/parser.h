/* What the parser's files share: parser.c has the cursor and the scopes, and expressions.c,
 * declarations.c and statements.c have the grammar. */
#pragma once

#include "glsl/syntax/tree.h"

typedef struct {
    Tree *tree;
    Arena *arena;
    const Token *at; /* the tokens end with a TOKEN_END */
    const Token *first;
    int scope, depth;
    LIST(Symbol *) declared; /* the local symbols in scope, innermost last */
    Symbol *output;          /* the user's fragment output */
} Parser;

/* A list of nodes being built. */
typedef struct {
    Node *first, *last;
} Chain;
void chain_add(Chain *chain, Node *node);

const Token *take_token(Parser *p);
bool take_if(Parser *p, const char *text);
void expect(Parser *p, const char *text);
const Token *expect_name(Parser *p);
_Noreturn void reject_token(const Parser *p, const char *wanted);
/* Guard against input that nests deeply enough to overflow the stack, ours or the driver's. */
void descend(Parser *p);
void ascend(Parser *p);
Node *checked_depth(Parser *p, Node *node);

void open_scope(Parser *p);
void close_scope(Parser *p);
/* A symbol that is in no scope yet. */
Symbol *symbol_new(Parser *p, SymbolKind kind, const Token *name, const Type *type);
void declare(Parser *p, Symbol *symbol);
Symbol *look_up(const Token *name);
/* The type that the token names here, or NULL. */
const Type *type_named(const Token *name);
/* How a user's name is printed, so that it clashes with nothing of ours or the driver's. */
const char *safe_name(Arena *arena, const Name *name);

Node *parse_expression(Parser *p);
Node *parse_assignment(Parser *p);
/* Any [N] that follow. */
const Type *parse_array_suffix(Parser *p, const Type *element);
bool at_declaration(const Parser *p);
void parse_declaration(Parser *p, Chain *out);
/* Statements in braces, in a scope of their own. */
Node *parse_block(Parser *p);
