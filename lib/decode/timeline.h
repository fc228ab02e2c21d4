/* When a file's pictures are shown, found by reading all of its packets once. */
#pragma once

#include "decode/container.h"

typedef enum {
    TIMING_CONSTANT, /* picture n starts at n / fps, however its time stamp was rounded */
    TIMING_VARIABLE,
    TIMING_COUNTED /* there are no time stamps to go by */
} Timing;

typedef struct Timeline {
    const AVInputFormat *format;
    Timing timing;
    Rational tick; /* seconds */
    int64_t start; /* the first picture's time stamp, in ticks */
    int64_t frames;
    Rational fps, duration;
} Timeline;

/* Reads the file to its end, and fails if that comes early. */
bool timeline_scan(Log *log, const char *path, AVFormatContext *file, Timeline *timeline);
/* The latest time stamp that the picture shown at `time` can have; for TIMING_COUNTED, its
 * number. The pictures repeat. */
int64_t timeline_stamp(const Timeline *timeline, Rational time);
/* Fails if the container's index lists data beyond the end of the file. */
bool check_index(Log *log, const char *path, const AVFormatContext *file);
