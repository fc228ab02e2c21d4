/* A part is a video file that holds a run of a film's frames: a shard, or a segment that --resume
 * keeps. Its label says which. */
#pragma once

#include "parts/label.h"

#include <libavformat/avformat.h>

typedef struct {
    char *path;
    Label label;
    int64_t frames; /* as counted */
    int64_t delay;  /* the most that decoding runs ahead of showing, in frames */
    uint64_t setup; /* a hash of what the decoder is set up with */
    enum AVCodecID picture_codec, sound_codec;
} Part;

typedef enum {
    PART_WHOLE,
    PART_UNREADABLE,
    PART_UNLABELLED,
    PART_TOO_NEW,
    PART_DAMAGED,
    PART_FAILED /* through no fault of the file's; the reason is in the log */
} PartState;

/* Reads the label and every packet, and checks the file against its sum; or, if it has none,
 * decodes it. Leaves part->path for the caller to set. */
PartState part_inspect(Log *log, const char *path, Part *part);

/* Reads the label alone. False if the file has none that this release can read. */
bool part_label(const char *path, Label *label);

/* One stream of a part, packet by packet. */
typedef struct {
    AVFormatContext *context;
    AVStream *stream;
    AVPacket *packet;
} PartReader;

/* These return FFmpeg's codes. The reader needs closing even if opening fails. */
int part_open(PartReader *reader, const char *path, enum AVMediaType type);
int part_read(PartReader *reader);
void part_close(PartReader *reader);
/* Which frame of the part the packet in hand shows, given the timestamp of its first packet. */
int64_t part_frame(const PartReader *reader, int64_t first_pts, Rational fps);
