/* The grammar of expressions. */
#pragma once

#include "glsl/syntax/parser.h"

Node *parse_expression(Parser *p);
/* An expression with no comma at its top. */
Node *parse_assignment(Parser *p);
/* Any [N] that follow. */
const Type *parse_array_suffix(Parser *p, const Type *element);
