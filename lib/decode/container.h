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

static inline Rational stream_tick(const AVStream *stream) {
    return ratio(stream->time_base.num, stream->time_base.den);
}
