/* A film's frames, kept without loss in a file with no name, to be read any number of times. */
#pragma once

#include "encode/setup.h"
#include "output/file.h"

typedef struct Spool Spool;

/* The frames are in the encoder's pixel format, or AV_PIX_FMT_RGB32 where that loses nothing. */
Spool *spool_open(const OutFile *output, const EncoderSetup *encoder);
/* Both return a frame that lasts until the next call, or NULL after a failure. Every frame is
 * added before any is read. */
const AVFrame *spool_add(Spool *spool, const Picture *picture);
/* Gives the next frame, and passes over `stride` - 1 more. */
AVFrame *spool_read(Spool *spool, int stride);
void spool_rewind(Spool *spool);
/* Accepts NULL. */
void spool_close(Spool *spool);
