/* RGBA bytes as they are, their SHA-256, or nothing at all. */
#pragma once

#include "output/sink.h"

extern const SinkKind raw_sink, hash_sink, null_sink;
