/* A video under --resume: short segments in OUT.resume/, each a whole file named after its first
 * frame, which are spliced into the output at the end. */
#pragma once

#include "output/sink.h"

extern const SinkKind resumable_video_sink;
