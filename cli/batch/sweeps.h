/* --vary NAME=FROM:TO:COUNT. Several sweeps give every combination, the last changing fastest. */
#pragma once

#include "support/named_values.h"

typedef struct {
    char *uniform;
    double from, to;
    size_t count;
} Sweep;

typedef struct {
    Sweep *at;
    size_t count;
    size_t combinations;
} Sweeps;

/* Returns an exit code, having said what was wrong. */
int sweeps_read(Sweeps *sweeps, const Settings *settings);
/* Each uniform with its value in one combination. */
Settings sweeps_values(const Sweeps *sweeps, size_t combination);
void sweeps_free(Sweeps *sweeps);
