/* Tokens to a typed tree. */
#pragma once

#include "glsl/syntax/parser.h"

/* The tokens end with a TOKEN_END. The tree keeps nothing that is in `scratch`. */
void parse(Tree *tree, Arena *scratch, Names *names, Tokens tokens, Showing *showing);
