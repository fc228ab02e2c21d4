#include "output/sink_video.h"

static Clip *clip_of(Sink *sink) { return &((VideoSink *)sink)->clip; }

bool video_open(Sink *sink, const char *comment) {
    const Destination *destination = sink->destination;
    const ClipSetup film = {.pictures = &destination->encoder,
                            .sound = sound_of(destination),
                            .frames = destination->count,
                            .comment = comment,
                            .fast_start = true};
    return sink_create_file(sink) && clip_open(clip_of(sink), file_store(sink->file), &film);
}

static bool open_plain(Sink *sink) { return video_open(sink, NULL); }

bool video_write(Sink *sink, int lane, const Band *band) {
    (void)lane;
    return clip_add_picture(clip_of(sink), &band->rows);
}

bool video_advance(Sink *sink, int64_t frames) {
    return !clip_of(sink)->sound || soundtrack_advance(clip_of(sink)->sound, frames);
}

bool video_finish(Sink *sink) { return clip_finish(clip_of(sink)); }
void video_close(Sink *sink) { clip_close(clip_of(sink)); }

const SinkKind video_sink = {.size = sizeof(VideoSink),
                             .open = open_plain,
                             .write = video_write,
                             .advance = video_advance,
                             .finish = video_finish,
                             .close = video_close};
