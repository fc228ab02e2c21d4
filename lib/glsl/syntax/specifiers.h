/* Qualifiers and types, as a declaration starts with them. */
#pragma once

#include "glsl/syntax/parser.h"

typedef struct {
    Storage storage;
    unsigned kept;  /* Qualifier bits */
    bool elsewhere; /* it has a location other than 0 */
} Qualifiers;

bool at_qualifier(const Parser *p);
Qualifiers parse_qualifiers(Parser *p);
/* A struct that is defined here is declared in `out`. */
const Type *parse_type(Parser *p, Chain *out);
/* The members in braces. The struct has no name until it is declared. */
Type *parse_fields(Parser *p, Chain *out);
const Type *declare_struct(Parser *p, const Token *name, bool named, Type *type, Chain *out);
