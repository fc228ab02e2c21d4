/* The grammar of --frames. */
#pragma once

#include "base/frame_list.h"
#include "base/rational.h"

/* What `last`, and ranges of times or with no end, are measured against. */
typedef struct {
    Rational step;      /* the time between frames */
    int64_t frames;     /* 0 if the film is not known yet */
    bool is_open_ended; /* `frames` is only a bound */
} FilmLength;

/* The frames in the order given. */
FrameList frames_parse(Arena *arena, const char *text, FilmLength film);
/* Rejects a list that no film could make sense of. */
void frames_check(Arena *arena, const char *text);
/* The one frame that --time falls in. */
FrameList frames_at_time(Arena *arena, Rational time, Rational step);
