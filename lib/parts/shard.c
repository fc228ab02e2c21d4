#include "parts/shard.h"

#include "output/sink_video.h"
#include "parts/label.h"

static bool open_shard(Sink *sink) {
    char label[LABEL_SIZE];
    label_write(label_of(sink->destination), label);
    return video_open(sink, label);
}

const SinkKind shard_sink = {.size = sizeof(VideoSink),
                             .open = open_shard,
                             .write = video_write,
                             .advance = video_advance,
                             .finish = video_finish,
                             .close = video_close};
