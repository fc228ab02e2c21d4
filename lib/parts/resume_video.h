/* A video under --resume: short segments in OUT.resume/, each a whole file named after its first
 * frame, which are spliced into the output at the end. */
#pragma once

#include "base/ledger.h"
#include "output/sink.h"

extern const SinkKind resumable_video_sink;

/* Adds the segments that the output may write, and their lock. */
void claim_segments(Arena *arena, const Destination *destination, Claims *claims);
/* The renderer of the output's first segment, or of the output itself if that is finished. NULL if
 * there is neither, or if it belongs to another job. */
const char *segments_renderer(Arena *arena, const Destination *destination);
