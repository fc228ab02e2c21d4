/* Each pass's programs, which are compiled when they are first wanted. */
#pragma once

#include "device/gl/state.h"

/* Compiles the plain form of every pass. */
bool programs_open(GlDevice *d);
/* Makes the bound pass's program current, with its uniforms as they are for a draw. */
Program *use_pass(GlDevice *d, Variant variant, int draw);
Program *use_adder(GlDevice *d);
/* Warns if a pass has run out of llvmpipe's loop budget. */
void check_loop_budget(GlDevice *d);
