/* What translating and surveying share. */
#pragma once

#include "glsl/glsl.h"
#include "glsl/preprocess/preprocessor.h"

/* A preprocessor with the request's version and folders. Its defines are not applied yet.
 * Included files live as long as `names`, and all else as long as `scratch`. */
Preprocessor preprocessor_for(Names *names, Arena *scratch, const GlslRequest *request);
/* Applies the defines, and appends the tokens of the common text and of the shader. */
void preprocess_request(Preprocessor *pp, const GlslRequest *request, Tokens *out);
