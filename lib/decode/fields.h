/* Interlaced video. Each frame becomes one whole picture, at the moment of its first field. */
#pragma once

#include "decode/decoder.h"
#include "decode/filter.h"

bool is_interlaced(const Decoder *decoder, const AVFrame *frame);
/* `frames` are the one before, the one to show and the one after; the outer two may be empty. The
 * result depends on these alone, and lasts until the chain's next use. NULL after a failure. */
const AVFrame *deinterlace(const Decoder *decoder, FilterChain *chain,
                           const AVFrame *const frames[3]);
