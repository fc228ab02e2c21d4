/* Copies the packets of several parts into one file. Timestamps are made afresh from frame counts,
 * because the parts' own are rounded, and their errors would add up. */
#pragma once

#include "output/file.h"
#include "parts/part.h"

typedef struct {
    const Part *parts; /* in order, with no gaps */
    int count;
    const Format *format;
    const char *comment;     /* may be NULL */
    const SoundSetup *sound; /* to be encoded; if NULL, the first part's is copied */
} Splice;

/* Writes the parts as one film, with no re-encoding. */
bool splice_parts(const Splice *splice, OutFile *file);
