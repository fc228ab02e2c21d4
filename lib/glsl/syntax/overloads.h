/* Chooses among the overloads of a function that the shader or the prelude defines. */
#pragma once

#include "glsl/syntax/tree.h"

/* A worse match is a lower value. */
typedef enum { MATCH_NONE, MATCH_CONVERTED, MATCH_EXACT } Match;

typedef struct {
    Match match;
    Function *function; /* NULL if none fits, or none fits best */
} Overload;

/* An argument of unknown type fits anything. `symbol` may be NULL, or no function. */
Overload choose_overload(const Symbol *symbol, const Node *arguments);
