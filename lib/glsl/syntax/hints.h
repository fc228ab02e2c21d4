/* What a name that nothing declares was probably meant to be. Only the parser knows what is in
 * scope, so it notes that in the tree, for when a compiler has refused the name. */
#pragma once

#include "glsl/syntax/parser.h"

void hint_at_variable(Parser *p, const Token *name);
void hint_at_function(Parser *p, const Token *name);
