/* FFmpeg's encoders. A picture's timestamp is its number in the file, counted from 0. */
#pragma once

#include "output/plan.h"

/* May take the packet's contents. */
typedef bool PacketTaker(void *context, AVPacket *packet);

/* True if `code` is not an error. `doing` goes in "cannot ... NAME". */
bool ffmpeg_succeeded(Log *log, int code, const char *doing, const char *name);
AVRational ffmpeg_ratio(Rational value);

/* `global_header` is for containers that keep the codec's setup apart from the frames. */
AVCodecContext *encoder_open(const Destination *target, const EncoderSetup *encoding,
                             bool global_header);
/* Gives a picture or sound encoder a frame, and `take` what comes out. A NULL frame is the end. */
bool encode(const Destination *target, AVCodecContext *encoder, AVFrame *frame, PacketTaker *take,
            void *context);
