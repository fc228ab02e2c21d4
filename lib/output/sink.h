/* A sink turns bands into one output. Each kind embeds a Sink as its first member. */
#pragma once

#include "output/file.h"
#include "output/plan.h"

/* Rows of one frame. A frame's bands are sent from the top down, and frames in the list's order. */
typedef struct {
    Picture rows;  /* as picture_bottom_up() lays them out */
    int first_row; /* counted from the top of the frame */
    int64_t place; /* in the frame list */
} Band;

typedef struct {
    const SinkKind *kind;
    const Destination *destination;
    Log *log;
    OutFile *file; /* published once every sink has finished; NULL if there is no one file */
    int lanes;     /* threads that call write(); a frame goes to lane `place % lanes` */
    _Atomic int64_t other_bytes; /* in files that it published itself */
} Sink;

/* write() runs on the sink's own threads, and the rest on the thread that renders. Of those only
 * wants() and advance() overlap with write(). Any function may be NULL. */
struct SinkKind {
    size_t size;
    bool (*open)(Sink *sink);
    /* False for a frame that an earlier run finished. */
    bool (*wants)(const Sink *sink, int64_t place);
    bool (*write)(Sink *sink, int lane, const Band *band);
    /* Says how many frames have been sent, so that the sound can keep up. */
    bool (*advance)(Sink *sink, int64_t frames);
    bool (*finish)(Sink *sink);
    /* Called once the output has its name. */
    bool (*published)(Sink *sink);
    /* Called in any state, even if open() failed. */
    void (*close)(Sink *sink);
};

Sink *sink_open(const SinkKind *kind, const Destination *destination);
/* Opens sink->file under the destination's name. */
bool sink_create_file(Sink *sink);
bool sink_wants(const Sink *sink, int64_t place);
bool sink_finish(Sink *sink);
/* Tells the sink, and the caller of the library, that its file has its name. */
bool sink_published(Sink *sink);
/* Accepts NULL. */
void sink_close(Sink *sink);

static inline int64_t frame_number(const Sink *sink, int64_t place) {
    return frames_at(sink->destination->plan->needs.frames, place);
}

static inline bool ends_picture(const Band *band, int height) {
    return band->first_row + band->rows.height == height;
}
