/* Which sink writes which format. */
#pragma once

#include "output/sink.h"

const SinkKind *format_sink(const Format *format);
