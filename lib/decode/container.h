/* Opens local files with FFmpeg's demuxers, and nothing else. */
#pragma once

#include "base/log.h"
#include "base/rational.h"

#include <libavformat/avformat.h>

typedef enum {
    CONTAINER_PNG,
    CONTAINER_PICTURE,
    CONTAINER_PLAYLIST, /* names other files */
    CONTAINER_STREAMS
} ContainerKind;

/* Tells the format from the file's first bytes. NULL after a failure. */
const AVInputFormat *container_format(Log *log, const char *path);
ContainerKind container_kind(const AVInputFormat *format);
/* For avformat_close_input(). NULL after a failure. */
AVFormatContext *container_open(Log *log, const char *path, const AVInputFormat *format);
/* The same for bytes that have no file, and which must outlast the result. */
AVFormatContext *container_open_stream(Log *log, const char *name, AVIOContext *bytes);
/* The stream of this type that a player would choose, or NULL. Cover art is no video. */
AVStream *container_stream(const AVFormatContext *file, enum AVMediaType type);
/* That of the first picture, as text that lasts while the file is open; or NULL. */
const char *container_timecode(const AVFormatContext *file);

/* MP4, MOV and their kin. */
static inline bool container_is_mp4(const AVFormatContext *file) {
    return starts_with(file->iformat->name, "mov,");
}

/* VP8 and VP9 keep their alpha beside the frames, and only a tag says so. */
static inline bool stream_has_side_alpha(const AVStream *stream) {
    const AVDictionaryEntry *tag = av_dict_get(stream->metadata, "alpha_mode", NULL, 0);
    return tag && same(tag->value, "1");
}

static inline Rational stream_tick(const AVStream *stream) {
    return ratio(stream->time_base.num, stream->time_base.den);
}
