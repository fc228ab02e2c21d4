/* One stream of a file, as decoded frames. */
#pragma once

#include "decode/pipe.h"

#include <libavcodec/avcodec.h>

typedef struct {
    Log *log;
    const char *path;
    Pipe *pipe; /* which owns `file`; or NULL */
    int64_t place_in_pipe;
    AVFormatContext *file;
    AVStream *stream;
    AVCodecContext *codec;
    AVPacket *packet;
    bool is_picture;    /* a picture file, in which any damage is a failure */
    bool has_begun;     /* a frame has come since opening or seeking */
    bool lost_a_packet; /* since the last frame */
} Decoder;

typedef enum { DECODED_FAILURE, DECODED_END, DECODED_FRAME } Decoded;

/* Closes what `decoder` held, and opens the file at its start. The decoder must be zeroed before
 * its first use, must not move, and needs decoder_close() even after a failure. Large video is
 * decoded on at most `threads` threads, where 0 stands for the CPUs that are allowed. */
bool decoder_open(Decoder *decoder, Log *log, const char *path, const AVInputFormat *format,
                  enum AVMediaType type, int threads);
/* The same for standard input, whose pictures can be opened once only. */
bool decoder_open_piped(Decoder *decoder, Log *log, Pipe *pipe, enum AVMediaType type, int threads);
Decoded decoder_next(Decoder *decoder, AVFrame *frame);
/* As decoder_next(), where the end is a failure. */
bool decoder_first(Decoder *decoder, AVFrame *frame);
/* Goes to a key frame near `timestamp`. False, and no failure, if the file cannot. */
bool decoder_seek(Decoder *decoder, int64_t timestamp);
void decoder_close(Decoder *decoder);

static inline int64_t frame_timestamp(const AVFrame *frame) {
    return frame->pts != AV_NOPTS_VALUE ? frame->pts : frame->best_effort_timestamp;
}
