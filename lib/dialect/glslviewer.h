/* glslViewer: one source, compiled once for each pass with that pass's macro defined. */
#pragma once

#include "dialect/dialect.h"

extern const Dialect glslviewer_dialect;
