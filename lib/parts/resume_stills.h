/* Pictures under --resume: a journal says which are finished, and those are not drawn again. */
#pragma once

#include "output/sink.h"

extern const SinkKind resumable_stills_sink;
