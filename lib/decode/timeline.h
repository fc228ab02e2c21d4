/* When a file's pictures are shown, found by reading all of its packets once. */
#pragma once

#include "decode/decoder.h"
#include "decode/pace.h"

typedef enum {
    TIMING_CONSTANT, /* picture n starts at n / fps, however its time stamp was rounded */
    TIMING_VARIABLE,
    TIMING_PACED,  /* a variable rate, with each picture moved to a frame at `fps` */
    TIMING_COUNTED /* there are no time stamps to go by */
} Timing;

typedef struct Timeline {
    const AVInputFormat *format;
    Pipe *pipe; /* NULL for a file */
    Timing timing;
    Rational tick; /* seconds */
    int64_t start; /* the first picture's time stamp, in ticks */
    int64_t frames;
    Rational fps, duration;
    Rational grid;         /* a rate on whose frames all time stamps lie; zeroed if none is known */
    Stamps stamps;         /* of a variable rate */
    const int64_t *places; /* when paced, the frame at which each of them is first shown */
} Timeline;

/* Reads the file to its end, and fails if that comes early. For a variable rate, `*memory` is then
 * what the timeline needs, for free(). */
bool timeline_scan(Log *log, const char *path, AVFormatContext *file, Timeline *timeline,
                   void **memory);
/* What can be told of a pipe from its header, which is not its first time stamp, nor whether it
 * has any. Its length is only a bound. */
Timeline timeline_of_pipe(Pipe *pipe);
/* Opens one of its streams at the start. */
bool timeline_open(const Timeline *timeline, Decoder *decoder, Log *log, const char *path,
                   enum AVMediaType type, int threads);
/* Of a variable rate: the one that a film needs to show every picture. */
Rational timeline_nominal_rate(Arena *arena, const Timeline *timeline);
/* A paced copy, or NULL if some picture finds no place at that rate. */
const Timeline *timeline_paced(Arena *arena, const Timeline *timeline, Rational fps);
/* The latest time stamp that the picture shown at `time` can have; for TIMING_COUNTED, its
 * number. The pictures repeat. */
int64_t timeline_stamp(const Timeline *timeline, Rational time);
/* Fails if the container's index lists data beyond the end of the file. */
bool check_index(Log *log, const char *path, const AVFormatContext *file);
