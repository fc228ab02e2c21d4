/* A container around at most one picture stream and one sound stream, written to a store.
 * Pictures and sound may be written from two threads. */
#pragma once

#include "base/rational.h"
#include "encode/formats.h"
#include "encode/store.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

typedef struct Muxer Muxer;

typedef struct {
    const Format *format;
    Rational fps;
    int64_t frames;       /* needed by the animation formats, for the last frame's delay */
    const char *comment;  /* may be NULL */
    const char *timecode; /* of the first frame; may be NULL */
    int plays;            /* of an animation; 0 is for ever */
    bool alpha;
    bool fast_start;
} MuxerSetup;

Muxer *muxer_open(ByteStore store, const MuxerSetup *setup);
bool muxer_wants_global_header(const Muxer *muxer);
/* Adds the stream that an open encoder makes. */
bool muxer_add_encoded(Muxer *muxer, const AVCodecContext *encoder);
/* Adds a stream like one of another file. */
bool muxer_add_copied(Muxer *muxer, const AVStream *model);
bool muxer_start(Muxer *muxer);
/* The packet's timestamps count frames. Both functions take the packet's contents. */
bool muxer_write_picture(Muxer *muxer, AVPacket *packet);
bool muxer_write_sound(Muxer *muxer, AVPacket *packet, AVRational time_base);
bool muxer_finish(Muxer *muxer);
/* Accepts NULL. */
void muxer_close(Muxer *muxer);
