/* Lists of frame numbers. */
#pragma once

#include "base/arena.h"

typedef struct {
    int64_t first, count, step;
} FrameRun;

typedef LIST(FrameRun) FrameList;

FrameList frames_run(Arena *arena, int64_t first, int64_t count);
/* Of a film of `count` frames, with none twice. */
FrameList frames_first_middle_last(Arena *arena, int64_t count);
int64_t frames_count(FrameList frames);
/* The number of the frame at a place in the list. */
int64_t frames_at(FrameList frames, int64_t place);
bool frames_are_contiguous(FrameList frames);
bool frames_include(FrameList frames, int64_t number);
/* Puts one frame at the end. */
void frames_add(Arena *arena, FrameList *frames, int64_t number);
/* As --frames takes them. The second reads only what the first has written. */
const char *frames_text(Arena *arena, FrameList frames);
FrameList frames_of_text(Arena *arena, const char *text);
/* Only the places from `first`, of which there are `count`. */
FrameList frames_between(Arena *arena, FrameList frames, int64_t first, int64_t count);
