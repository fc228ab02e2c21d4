/* The probes that check a shader's operations against the rules. */
#pragma once

#include "inspect/probes/notes.h"
#include "inspect/probes/rules.h"
#include "inspect/probes/trips.h"
#include "inspect/probes/unset.h"

/* One rule at one place in the source, however often that is lowered. */
typedef struct {
    Rule rule;
    Place place;
    const char *name; /* of the operation or the variable; a macro puts many at one place */
    int unit;         /* the texture unit that is read, or -1 */
    int next;         /* in its bucket, plus 1 */
} Check;

enum { CHECK_BUCKETS = 1024, CHECKS_A_WORD = 32 };

/* A pass's. All its kernels share them, so that a check has one number. */
typedef struct {
    Arena *arena;
    LIST(Check) list;
    int buckets[CHECK_BUCKETS];
} Checks;

typedef enum {
    CHECKER_COUNTS, /* checks nothing, and counts the loops' trips */
    CHECKER_FLAGS,  /* sets a bit for each check that fails */
    CHECKER_NOTES,  /* tells an observer of each check, and of each step */
    CHECKER_DOUBTS, /* gives another result where one check fails, as another GPU might */
} CheckerMode;

/* In every mode, endless loops end, and the colour planes get the shader's own floats. */
typedef struct {
    Probes probes;
    CheckerMode mode;
    Checks *checks;
    int doubted; /* the check, for CHECKER_DOUBTS */

    /* These live as long as the kernel. */
    Trips trips;
    Tallies flags; /* check n is bit n % CHECKS_A_WORD of word n / CHECKS_A_WORD */
    Notes notes;

    Tallies tallies;
    Tally presence;
    Unset unset;
    Memory wrappers, indices;
} Checker;

Checker checker_for(CheckerMode mode, Checks *checks, int doubted);
