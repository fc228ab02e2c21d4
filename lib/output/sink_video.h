/* Videos, animated WebP and PNG, and y4m: everything that is encoded and muxed in one pass. */
#pragma once

#include "encode/clip.h"
#include "output/sink.h"

typedef struct {
    Sink sink;
    Clip clip;
} VideoSink;

extern const SinkKind video_sink;

/* Its steps, for a kind of sink that builds on it. `comment` goes in the file, and may be NULL. */
bool video_open(Sink *sink, const char *comment);
bool video_write(Sink *sink, int lane, const Band *band);
bool video_advance(Sink *sink, int64_t frames);
bool video_finish(Sink *sink);
void video_close(Sink *sink);
