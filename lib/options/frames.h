/* Lists of frame numbers, as --frames gives them. */
#pragma once

#include "base/arena.h"
#include "base/rational.h"

typedef struct {
    int64_t first, count, step;
} FrameRun;

typedef LIST(FrameRun) FrameList;

/* The frames in the order given. `step` is the time between frames, for ranges of times. */
FrameList frames_parse(Arena *arena, const char *text, Rational step);
FrameList frames_run(Arena *arena, int64_t first, int64_t count);
int64_t frames_count(FrameList frames);
/* The number of the frame at a place in the list. */
int64_t frames_at(FrameList frames, int64_t place);
bool frames_are_contiguous(FrameList frames);
bool frames_include(FrameList frames, int64_t number);
