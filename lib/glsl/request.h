/* What translating and surveying share. */
#pragma once

#include "glsl/glsl.h"
#include "glsl/preprocess/preprocessor.h"

/* A preprocessor with the request's version and folders. Its defines are not applied yet. */
Preprocessor preprocessor_for(Names *names, Arena *keep, const GlslRequest *request);
/* Applies the defines, and appends the tokens of the common text and of the shader. */
void preprocess_request(Preprocessor *pp, const GlslRequest *request, Tokens *out);
