/* Finds the files that #include names. */
#pragma once

#include "glsl/preprocess/state.h"

/* Reads the rest of the line. NULL if there is nothing to include, as after #pragma once. */
const Source *read_include(Preprocessor *pp, Place place);
void include_no_more(Preprocessor *pp, const Source *source);
