/* Lists of frame numbers. */
#pragma once

#include "base/arena.h"

typedef struct {
    int64_t first, count, step;
} FrameRun;

typedef LIST(FrameRun) FrameList;

FrameList frames_run(Arena *arena, int64_t first, int64_t count);
int64_t frames_count(FrameList frames);
/* The number of the frame at a place in the list. */
int64_t frames_at(FrameList frames, int64_t place);
bool frames_are_contiguous(FrameList frames);
bool frames_include(FrameList frames, int64_t number);
