/* Applies -u, from pragmas and from the command line. */
#pragma once

#include "dialect/dialect.h"

void apply_uniforms(ShaderFile *file, Pass *pass);
