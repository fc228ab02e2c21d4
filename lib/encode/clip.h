/* Frames on their way into one container: converter, encoder, muxer and soundtrack. */
#pragma once

#include "encode/from_rgba.h"
#include "encode/soundtrack.h"

typedef struct {
    const Destination *target;
    Converter *converter;
    AVCodecContext *encoder;
    Muxer *muxer;
    Soundtrack *sound; /* NULL if there is none */
    int64_t frames;
} Clip;

/* A segment is a piece of a film that --resume will join, so it has no sound or fast start. */
typedef enum { CLIP_FILM, CLIP_SEGMENT } ClipRole;

/* Needs clip_close() even if it fails. `comment` may be NULL. */
bool clip_open(Clip *clip, const Destination *target, OutFile *file, ClipRole role,
               const char *comment);
bool clip_add_picture(Clip *clip, const Picture *picture);
/* For a frame that is in the encoder's pixel format already. */
bool clip_add_frame(Clip *clip, AVFrame *frame);
bool clip_finish(Clip *clip);
/* Leaves the clip zeroed, and accepts it so. */
void clip_close(Clip *clip);
