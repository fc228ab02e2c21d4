/* Shadertoy: code pasted into a file, or one of the site's exports. */
#pragma once

#include "dialect/dialect.h"

extern const Dialect shadertoy_dialect;
