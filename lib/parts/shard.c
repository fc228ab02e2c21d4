#include "parts/shard.h"

#include "output/sink_video.h"
#include "parts/label.h"
#include "parts/seal.h"

static bool open_shard(Sink *sink) {
    char label[LABEL_SIZE];
    label_write(label_of(sink->destination), label);
    return video_open(sink, label);
}

static bool finish_shard(Sink *sink) { return video_finish(sink) && seal_part(sink->file); }

const SinkKind shard_sink = {.size = sizeof(VideoSink),
                             .open = open_shard,
                             .write = video_write,
                             .advance = video_advance,
                             .finish = finish_shard,
                             .close = video_close};
