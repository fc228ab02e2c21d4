/* Tokens, and the lexer that makes them. */
#pragma once

#include "glsl/preprocess/operators.h"
#include "glsl/preprocess/source.h"

#define PRECISION_WORDS "highp|mediump|lowp"

/* One for each spelling, so that looking a name up is following a pointer. */
typedef struct Name {
    const char *text;
    struct Name *next;
    struct Macro *macro;
    struct Rename *renames;              /* what it is called within glslify's modules */
    struct Symbol *symbol, *host_symbol; /* the innermost declaration; the prelude's global */
    const struct Type *type;             /* if it spells a built-in type */
    const struct BuiltinRow *builtin;    /* if it spells a built-in function */
    OperatorMeanings means;
    bool consulted; /* its macro was expanded, tested or replaced */
    bool reserved;  /* the driver would not take it as a name */
} Name;

typedef struct {
    Arena *arena;
    Name **buckets;
    size_t bucket_count, count;
} Names;

Name *name_of(Names *names, const char *text);
/* NULL if name_of() has never been given it. */
Name *known_name(const Names *names, const char *text);

typedef enum {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_PUNCTUATION,
    TOKEN_OTHER,     /* no part of GLSL, but harmless until the parser meets it */
    TOKEN_MACRO_END, /* used by the preprocessor only */
} TokenKind;

typedef struct {
    Name *name;
    Place place;
    int line_at; /* an offset on the line that __LINE__ gives here */
    TokenKind kind : 8;
    bool starts_line, follows_space;
    bool painted; /* met inside its own macro, so never expanded */
} Token;

typedef LIST(Token) Tokens;

static inline bool token_is(const Token *token, const char *text) {
    return strcmp(token->name->text, text) == 0;
}

typedef struct {
    Names *names;
    const Source *source;
    int offset;
    int token_end; /* of the last token, since looking ahead moves `offset` past spaces */
    bool line_has_token;
} Lexer;

Token lex(Lexer *lexer);
/* True if no token is left on this line. */
bool lex_at_line_end(Lexer *lexer);
/* The rest of the line as it is written, with continued lines joined. */
const char *lex_raw_line(Lexer *lexer);
