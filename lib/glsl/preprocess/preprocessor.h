/* The preprocessor: text to tokens, with directives obeyed and macros expanded. */
#pragma once

#include "glsl/preprocess/state.h"

/* Appends the source's tokens to `out`. Macros stay defined for the next source. */
void preprocess(Preprocessor *pp, const Source *source, Tokens *out);
/* Defines NAME or NAME=VALUE. */
Macro *preprocess_define(Preprocessor *pp, const char *definition);
/* Sets __VERSION__, GL_ES and their like. */
void preprocess_set_version(Preprocessor *pp, int version, bool es);
