/* A film's sound, encoded into a muxer. The sound is read only within these functions, on their
 * caller's thread. */
#pragma once

#include "encode/muxer.h"
#include "encode/setup.h"

typedef struct Soundtrack Soundtrack;

/* Adds its stream to a muxer that has not started. */
Soundtrack *soundtrack_open(Log *log, const SoundSetup *setup, Muxer *muxer);
/* Encodes at least the sound that goes with its first `frames`. */
bool soundtrack_advance(Soundtrack *track, int64_t frames);
bool soundtrack_finish(Soundtrack *track);
/* Accepts NULL. */
void soundtrack_close(Soundtrack *track);
