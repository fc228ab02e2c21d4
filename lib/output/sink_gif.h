/* GIF. Its palette is known only once every frame has been seen, so the frames wait on disk in a
 * spool: lossless packets, each after its size. */
#pragma once

#include "output/sink.h"

extern const SinkKind gif_sink;
