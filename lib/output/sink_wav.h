/* The soundtrack alone. */
#pragma once

#include "output/sink.h"

extern const SinkKind wav_sink;
