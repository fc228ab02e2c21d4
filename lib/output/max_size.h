/* --max-size: encodes a spooled film until a variant lands just under the limit. */
#pragma once

#include "output/replay.h"

/* Writes the best variant that fits to `file`, and says what it is. */
bool fit_to_size(Recording recording, const Variant *plain, OutFile *file);
