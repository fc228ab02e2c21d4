/* FFmpeg's encoders. A picture's timestamp is its number in the file, counted from 0. */
#pragma once

#include "encode/setup.h"

/* May take the packet's contents. */
typedef bool PacketTaker(void *context, AVPacket *packet);

/* Whether the encoder names this among its pixel formats. */
bool encoder_lists(const AVCodec *codec, enum AVPixelFormat pixels);
/* How an encoder that takes only frames on its device is set up; NULL for any other. */
const AVCodecHWConfig *device_frames_config(const AVCodec *codec);
/* `global_header` is for containers that keep the codec's setup apart from the frames. */
AVCodecContext *encoder_open(Log *log, const EncoderSetup *setup, bool global_header);
/* At any point of the film. Takes a NULL encoder, and leaves one. */
void encoder_close(AVCodecContext **encoder);
/* Gives a picture or sound encoder a frame, and `take` what comes out. A NULL frame is the end.
 * `name` is the output's, for messages. */
bool encode(Log *log, const char *name, AVCodecContext *encoder, AVFrame *frame, PacketTaker *take,
            void *context);
