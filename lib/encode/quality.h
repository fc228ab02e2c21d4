/* Constant quality. --crf is on x264's scale, or libvpx's for VP8, VP9 and AV1. An encoder with no
 * option of that name gets its own nearest setting. */
#pragma once

#include "encode/recipes.h"

CrfScale crf_scale(const CodecRecipe *recipe, bool has_crf_option);
/* The options that give this quality, as a word list of KEY=VALUE. */
const char *crf_options(Arena *arena, const EncoderSetup *setup, const char *crf);
/* Whether the option is one of the ways to choose a rate or a quality. */
bool controls_rate(const EncoderSetup *setup, const char *key);
/* Whether release 1.0.0 ran this encoder, and left the quality to it. */
bool lacked_default_quality(const AVCodec *codec);
