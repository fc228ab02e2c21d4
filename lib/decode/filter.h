/* A chain of libavfilter's filters, from one source of frames to one sink. */
#pragma once

#include <libavutil/frame.h>
#include <stdbool.h>

/* Starts zeroed. */
typedef struct {
    struct AVFilterGraph *graph;
    struct AVFilterContext *source, *sink;
    char *recipe;  /* the chain, and the kind of frame that it takes */
    bool has_run;  /* since it was built */
    AVFrame *last; /* the last frame that came out */
} FilterChain;

/* Both return FFmpeg's error codes. */

/* Builds the chain for pictures or sound like `frame`, unless it stands so already. `filters` is in
 * FFmpeg's syntax, so it must hold no user's text, and no decimal point, which a locale may change.
 * Time stamps count pictures or samples. */
int chain_prepare(FilterChain *chain, const char *filters, const AVFrame *frame);
/* Puts a frame in, or NULL for the end, and takes out all that is ready. The filters are told
 * nothing of the frame's colours, so they convert none, and what comes out has its tags. */
int chain_run(FilterChain *chain, const AVFrame *frame);
void chain_close(FilterChain *chain);
