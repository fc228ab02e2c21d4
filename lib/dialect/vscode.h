/* The directives of VS Code's Shader Toy extension. */
#pragma once

#include "dialect/dialect.h"

/* Channels join the file's pragmas, below any that it has. The rest go to its `extras`. */
void read_directives(ShaderFile *file);
