/* Runs the buffer passes: the shader's tick by tick, and the filters' once a frame. */
#pragma once

#include "render/inputs.h"
#include "scene/clock.h"

/* Brings the shader's targets to how they stand after the tick `shown`. `last` is the one that they
 * stand after now, with the number -1 for none, and is kept true. */
bool simulate(Feeder *feeder, Tick *last, Tick shown);
/* The picture must be in place. `restart` first takes the filters' targets back to zero. */
bool run_filters(Feeder *feeder, int64_t frame, Rational time, bool restart);
