/* The grammar of variables and blocks. */
#pragma once

#include "glsl/syntax/parser.h"

bool at_declaration(const Parser *p);
/* Returns NULL; or, if it is a function's, stops at the name and returns the result's type. */
const Type *parse_declaration(Parser *p, Chain *out);
/* `type name = value`, as a loop's condition may be. */
Node *parse_condition_variable(Parser *p);
