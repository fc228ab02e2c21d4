/* The dialects that need little more than their prelude: pixel, glsl, sandbox and twigl. */
#pragma once

#include "dialect/dialect.h"

extern const Dialect pixel_dialect, glsl_dialect, sandbox_dialect, twigl_dialect;
