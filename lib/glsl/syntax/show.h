/* --show: while the parser still knows the scopes, an expression is put among the statements of one
 * line, as the argument of sv_show() in prelude/dialects/view.glsl. */
#pragma once

#include "glsl/syntax/parser.h"

/* These two go around each statement; `first` is its first token. They may add to `out`. */
void show_before(Parser *p, Chain *out);
void show_after(Parser *p, const Token *first, Chain *out);
