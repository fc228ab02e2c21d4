/* The grammar of statements. */
#pragma once

#include "glsl/syntax/parser.h"

/* Statements in braces, in a scope of their own. */
Node *parse_block(Parser *p);
