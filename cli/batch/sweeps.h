/* --vary NAME=FROM:TO:COUNT. Several sweeps give every combination, the last changing fastest. */
#pragma once

#include "support/named_values.h"

typedef struct {
    const char *uniform;
    double from, to;
    int count;
} Sweep;

typedef struct {
    LIST(Sweep) list;
    int combinations;
} Sweeps;

/* Returns an exit code, having said what was wrong. */
int sweeps_read(Sweeps *sweeps, NamedValues options);
/* Each uniform with its value in one combination. */
NamedValues sweeps_values(const Sweeps *sweeps, int combination);
