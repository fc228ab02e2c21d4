/* What came of a task. */
#pragma once

#include "base/ledger.h"
#include "support/named_values.h"

typedef struct {
    Arena arena;       /* holds all the rest */
    int status;        /* an exit code */
    const char *error; /* NULL after a success */
    NamedValues facts;
    Strings inputs, outputs, warnings;
    LIST(int64_t) sizes; /* of each of the outputs, in bytes; 0 if nothing was written now */
    Claims claims;       /* the inputs again, and the files that a plan would write */
    Builder pixels;
    double seconds;
} Outcome;

/* Frees the outcome, and returns its status. */
int outcome_close(Outcome *outcome);
/* The closing line of a render or a join. */
void say_written(Outcome *outcome);
