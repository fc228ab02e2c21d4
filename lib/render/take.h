/* A take is the scene at one time, with its state; see scene_takes(). */
#pragma once

#include "render/buffers.h"
#include "render/strips.h"

typedef struct {
    Feeder feeder;
    Strips *strips;
    Tick tick;        /* that the buffers stand after */
    Moment moment;    /* of the image pass */
    int64_t filtered; /* how many frames the filters have run for, the warm-up's too */
} Take;

bool take_open(Take *take, Strips *strips, int number);
void take_close(Take *take);
/* Runs the buffers up to `frame`, which is shown at `time`. */
bool take_seek(Take *take, int64_t frame, Rational time);
/* Starts on rows of the image pass, as strips_draw() does. */
bool take_draw(Take *take, const Picture *rows, int first_row);
/* Seeks, draws the whole frame by way of `picture`, and runs the filters on it. That leaves what
 * the finish pass reads. No band may be in flight. */
bool take_develop(Take *take, int64_t frame, Rational time, const Picture *picture);
