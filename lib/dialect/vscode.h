/* The directives of VS Code's Shader Toy extension. */
#pragma once

#include "dialect/dialect.h"

/* Channels join the file's pragmas, below any that it has. The rest go to its `extras`. */
void read_directives(ShaderFile *file);
/* The extension calls mainImage after the shader's text, so there it may be a macro alone. */
bool has_entry_macro(const ShaderFile *file);
/* The file's text, with a function of that name after it. */
const Source *with_entry_function(const ShaderFile *file);
