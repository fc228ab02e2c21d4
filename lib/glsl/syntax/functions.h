/* The grammar of functions. */
#pragma once

#include "glsl/syntax/parser.h"

/* A prototype or a definition, from its name on. */
void parse_function(Parser *p, const Type *result, Chain *out);
