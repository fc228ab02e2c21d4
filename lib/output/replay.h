/* Encodes a spooled film into a file. */
#pragma once

#include "encode/variants.h"
#include "output/spool.h"

typedef struct {
    Spool *spool;
    Palette *palette;        /* sampled already; NULL unless it is a GIF */
    const SoundSetup *sound; /* may be NULL */
} Recording;

/* Returns the file's size, or -1 after a failure. A variant that is plainly going to pass its limit
 * is broken off, and the size is then a forecast, which is past the limit too. */
int64_t replay(const Recording *recording, const Variant *variant, OutFile *file);
/* How far an animation's variant strays from the film: the sum of the squares of the differences,
 * in a few of the film's `frames` and at its own size. It is -1 after a failure. */
double replay_error(Log *log, const Recording *recording, const Variant *variant, int64_t frames);
