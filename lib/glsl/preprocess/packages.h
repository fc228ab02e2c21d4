/* Finds a glslify module as Node.js would. */
#pragma once

#include "glsl/preprocess/state.h"

/* `./name` is beside the current file. Any other is in a node_modules there or above, or along -I.
 * NULL if there is none. */
const char *find_package_file(Preprocessor *pp, const char *name);
