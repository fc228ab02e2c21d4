/* The film's sound, encoded into a muxer. It covers the whole frame list, even in a shard.
 * All of it runs on the thread that renders, which alone may read the film's sound. */
#pragma once

#include "encode/muxer.h"
#include "output/plan.h"

typedef struct Soundtrack Soundtrack;

/* Adds its stream to a muxer that has not started. */
Soundtrack *soundtrack_open(const Destination *target, Muxer *muxer);
/* Encodes at least the sound that goes with the first `frames` of the list. */
bool soundtrack_advance(Soundtrack *track, int64_t frames);
bool soundtrack_finish(Soundtrack *track);
/* Accepts NULL. */
void soundtrack_close(Soundtrack *track);
