/* Videos, animated WebP and PNG, and y4m: everything that is encoded and muxed in one pass. */
#include "encode/clip.h"
#include "output/sink.h"
#include "parts/part.h"

typedef struct {
    Sink sink;
    Clip clip;
} VideoSink;

static Clip *clip_of(Sink *sink) { return &((VideoSink *)sink)->clip; }

static bool open_video(Sink *sink) {
    const Destination *target = sink->target;
    const bool is_part = target->plan->settings.shards && format_is(target->format, FORMAT_VIDEO);
    char label[LABEL_SIZE];
    if (is_part) label_write(label_of(target), label);
    return sink_create_file(sink) &&
           clip_open(clip_of(sink), target, sink->file, CLIP_FILM, is_part ? label : NULL);
}

static bool write_video(Sink *sink, int lane, const Band *band) {
    (void)lane;
    return clip_add_picture(clip_of(sink), &band->rows);
}

static bool advance_video(Sink *sink, int64_t frames) {
    return !clip_of(sink)->sound || soundtrack_advance(clip_of(sink)->sound, frames);
}

static bool finish_video(Sink *sink) { return clip_finish(clip_of(sink)); }
static void close_video(Sink *sink) { clip_close(clip_of(sink)); }

const SinkKind video_sink = {.size = sizeof(VideoSink),
                             .open = open_video,
                             .write = write_video,
                             .advance = advance_video,
                             .finish = finish_video,
                             .close = close_video};
