/* From --codec and its fellow options to each output's encoder, pixel format and options.
 * Everything here rejects. */
#pragma once

#include "encode/setup.h"

typedef struct CodecChooser CodecChooser;

CodecChooser *codecs_begin(Arena *arena, const Settings *settings, bool alpha);
/* Fills in the setup from `codec` on, and pads its size if the codec needs that. */
void codecs_choose(CodecChooser *chooser, EncoderSetup *setup);
/* Rejects an option that no output took. */
void codecs_end(const CodecChooser *chooser);
