/* A place in a video, which can move either way. */
#pragma once

#include "decode/decoder.h"
#include "decode/timeline.h"

/* Starts zeroed but for its first four fields. */
typedef struct {
    Log *log;
    const char *path;
    const Timeline *timeline;
    int threads; /* as decoder_open() takes them */

    Decoder decoder;
    AVFrame *frame, *next; /* only the next frame tells when this one ends */
    AVFrame *previous;     /* for deinterlacing; empty at the start, and after a seek */
    int64_t stamp, next_stamp, first_stamp;
    bool is_placed, is_first, is_last;
} Playhead;

/* Makes `frame` the last one whose stamp is at most `stamp`, or else the first. If it is
 * interlaced, `previous` is the frame before it. */
bool playhead_go_to(Playhead *head, int64_t stamp);
/* Moves to the first frame, and then on by one each time. Stays on the last. */
bool playhead_step(Playhead *head);
void playhead_close(Playhead *head);
