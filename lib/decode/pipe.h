/* The packets of a video on standard input, read no further than they are asked for. The pictures
 * go by once. The sound is kept on disk, so that any number of readers can start it afresh. */
#pragma once

#include "decode/container.h"

#define PIPE_NAME "standard input"

typedef struct Pipe Pipe;

/* Waits for the header. NULL after a failure. */
Pipe *pipe_open(Log *log);
/* Its streams' descriptions. It is the pipe's to read and to close. */
AVFormatContext *pipe_container(const Pipe *pipe);
/* As av_read_frame(), for one stream. `place` is the reader's own, and starts at 0. */
int pipe_read(Pipe *pipe, enum AVMediaType type, int64_t *place, AVPacket *packet);
/* Accepts NULL. */
void pipe_close(Pipe *pipe);
