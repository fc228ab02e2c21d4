/* The grammar of --frames. */
#pragma once

#include "base/frame_list.h"
#include "base/rational.h"

/* The frames in the order given. `step` is the time between frames, for ranges of times. */
FrameList frames_parse(Arena *arena, const char *text, Rational step);
