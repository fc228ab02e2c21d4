/* A video on standard input. Its pictures go by once, so its probe, its reel and the search for its
 * end all share one playhead. */
#pragma once

#include "decode/playhead.h"

typedef struct Inlet {
    Timeline timeline;
    Playhead head;
} Inlet;
