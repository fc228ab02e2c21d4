/* Puts pictures that come at a variable rate on the frames of a film, so that none is lost. */
#pragma once

#include "base/arena.h"
#include "base/rational.h"

/* The time stamps of a video's pictures, rising, none twice. */
typedef struct {
    const int64_t *at;
    int count;
    Rational tick; /* seconds */
} Stamps;

/* Gives each picture the nearest frame that no earlier one has, and notes that in `frames`, unless
 * it is NULL. False if some picture would then be visibly out of step with the sound. */
bool pace_at(Stamps stamps, Rational fps, int64_t *frames);
/* The rate that the recorder aimed at, or else the least usual one that has room for every picture,
 * or else the greatest. It takes two stamps at least. */
Rational nominal_rate(Arena *arena, Stamps stamps);
int compare_stamps(const void *a, const void *b);
