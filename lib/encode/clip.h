/* Frames on their way into one container: converter, encoder, muxer and soundtrack. */
#pragma once

#include "encode/from_rgba.h"
#include "encode/soundtrack.h"

typedef struct {
    const EncoderSetup *pictures;
    const SoundSetup *sound; /* may be NULL */
    int64_t frames;
    const char *comment; /* may be NULL */
    bool fast_start;
} ClipSetup;

typedef struct {
    Log *log;
    const EncoderSetup *pictures;
    Converter *converter;
    AVCodecContext *encoder;
    Muxer *muxer;
    Soundtrack *sound; /* NULL if there is none */
    int64_t frames;
} Clip;

/* Needs clip_close() even if it fails. */
bool clip_open(Clip *clip, ByteStore store, const ClipSetup *setup);
bool clip_add_picture(Clip *clip, const Picture *picture);
/* For a frame that is in the encoder's pixel format already. */
bool clip_add_frame(Clip *clip, AVFrame *frame);
bool clip_finish(Clip *clip);
/* Leaves the clip zeroed, and accepts it so. */
void clip_close(Clip *clip);
