/* Outputs that are encoded only when every frame is known: a GIF, for its palette, and whatever has
 * a --max-size. */
#pragma once

#include "output/sink.h"

extern const SinkKind spooled_sink;
