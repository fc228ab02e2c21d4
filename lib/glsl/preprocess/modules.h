/* glslify's modules. One is included once, with its global names made its own. */
#pragma once

#include "glsl/preprocess/state.h"

/* Obeys what follows `#pragma glslify`. Returns a file to open, or one with no source. */
OpenFile read_glslify(Preprocessor *pp, Place place);
/* The next token of the current file, under the name that it has in that file's module. */
Token lex_in_module(Preprocessor *pp);
/* Call at the end of the current file. */
void check_export(Preprocessor *pp);
