/* Runs the buffer passes, frame by frame. */
#pragma once

#include "render/inputs.h"

/* Brings the targets to how they stand after `frame`, which is shown at `time`. `last` is the frame
 * that they stand after now, or -1. */
bool simulate(Feeder *feeder, int64_t last, int64_t frame, Rational time);
