/* Defines and expands macros. */
#pragma once

#include "glsl/preprocess/state.h"

/* `line` is what follows #define. */
Macro *define_macro(Preprocessor *pp, Tokens line, Place place);
void undefine_macro(Preprocessor *pp, Token name);

/* The next token, from a macro if one is being expanded. */
Token next_raw_token(Preprocessor *pp);
Token next_expanded_token(Preprocessor *pp);
/* Makes `tokens` come next, followed by a TOKEN_END. */
void push_isolated(Preprocessor *pp, Tokens tokens, Place end);
/* Counts tokens against the limit. */
void count_work(Preprocessor *pp, int tokens, Place place);
