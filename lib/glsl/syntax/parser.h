/* The parser's cursor and scopes. The grammar is built on it, each file on those before:
 * names, expressions, specifiers, declarations, statements, functions, and parse. */
#pragma once

#include "glsl/syntax/tree.h"
#include "options/inspection.h"

/* What --show asks for, and what has come of it. */
typedef struct {
    LineChoice line;
    const Source *own; /* the file that is meant if none is named */
    Tokens expression; /* ends with a TOKEN_END */
    bool placed;
    const char *problem; /* with the expression, where it was last tried */
} Showing;

/* What a name meant before a local declaration hid it. */
typedef struct {
    Name *name;
    Symbol *outer;
} Hidden;

typedef struct {
    Tree *tree;
    Arena *scratch;
    Names *names;
    const Token *at; /* the tokens end with a TOKEN_END */
    const Token *first;
    int scope, depth;
    LIST(Hidden) hidden; /* innermost last */
    Function *function;  /* whose body this is */
    Chain temporaries;   /* to be declared ahead of this body, or of this global */
    Symbol *output;      /* the user's fragment output */
    Symbol *builtin_variables[VARIABLE_COUNT];
    Showing *showing; /* or NULL */
} Parser;

const Token *take_token(Parser *p);
bool take_if(Parser *p, const char *text);
void expect(Parser *p, const char *text);
const Token *expect_name(Parser *p);
void skip_past(Parser *p, const char *text);
_Noreturn void reject_token(const Parser *p, const char *wanted);
/* Guard against input that nests deeply enough to overflow the stack, ours or the driver's. */
void descend(Parser *p);
void ascend(Parser *p);
Node *checked_depth(Parser *p, Node *node);
/* Checks an expression's depth, and types it. */
Node *finished(Parser *p, Node *node);
/* The list, with the waiting temporaries declared ahead of it. */
Node *with_temporaries(Parser *p, Node *list);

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
