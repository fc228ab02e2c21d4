/* gl-transitions: a uniform's default is in a comment that starts with "=". */
#pragma once

#include "dialect/dialect.h"

extern const Dialect transition_dialect;
