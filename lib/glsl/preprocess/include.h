/* Finds the files that #include names. */
#pragma once

#include "glsl/preprocess/state.h"

/* Reads the rest of the line. NULL if there is nothing to include, as after #pragma once. */
const Source *read_include(Preprocessor *pp, Place place);
void include_no_more(Preprocessor *pp, const Source *source);
/* A file that was found by other means, within the same limits. */
const Source *include_file(Preprocessor *pp, const char *path, Place place);
