#pragma once

#include "glsl/preprocess/state.h"

/* If mainImage is a macro that the shader has not used, adds a function of that name around it, at
 * the macro's place. The tokens of `shader` and its common text are those from `first` on. */
void wrap_entry_macro(Preprocessor *pp, const Source *shader, Tokens *tokens, int first);
