/* From --audio-codec and an output's format to its sound's encoder. */
#pragma once

#include "encode/requests.h"
#include "encode/setup.h"

/* Fills in `codec`, which is NULL if this FFmpeg has none for the format, and `is_unusual`.
 * `pictures` is the output's video encoder, or NULL. Rejects a name that is no encoder's. */
void sound_codec_choose(Arena *arena, Requests requests, const AVCodec *pictures,
                        SoundSetup *setup);
