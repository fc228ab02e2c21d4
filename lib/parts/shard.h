/* A video under --shard: like any other, but for its label. */
#pragma once

#include "output/sink.h"

extern const SinkKind shard_sink;
