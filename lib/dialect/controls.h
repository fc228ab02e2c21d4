/* The pointer's and the keyboard's tracks. */
#pragma once

#include "dialect/dialect.h"

/* Each key has an x and a y, either of which may be NaN for none. No numbers is a release. */
Mouse mouse_through(Arena *arena, Keys drag);
/* From --mouse and --key. */
void apply_controls(Loader *loader);
