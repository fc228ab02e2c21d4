/* --sheet: lays frames out as labelled cells, and hands the picture to the format's own sink. */
#pragma once

#include "output/sink.h"

extern const SinkKind sheet_sink;
