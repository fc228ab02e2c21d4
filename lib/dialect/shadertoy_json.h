/* Shadertoy's exports: the API's shape, the browser's, and the profile's "export all". */
#pragma once

#include "dialect/dialect.h"

void build_toy_export(ShaderFile *file);
