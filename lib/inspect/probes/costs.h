/* The probes for a profile. They add nothing while the kernel is lowered, and only tag each
 * instruction with its place. So what is weighed is the very code of a render: folded, shared,
 * hoisted and pruned. Counters go in afterwards. */
#pragma once

#include "device/native/lower/probes.h"

/* A call of a user's function, as far out as the routine that it is in. */
typedef struct Caller Caller;
struct Caller {
    const Function *function;
    const Caller *outer;
    const Join *routine;
};

typedef struct {
    Place place;              /* no source, outside the user's code */
    const Function *function; /* that the place is in */
    const Caller *caller;
    const Join *routine;
} Tag;

/* Instructions that run together, up to and including a jump or the start of a region. */
typedef struct {
    const Instr *first, *last;
    const Join *routine;
    int plane; /* counts the times that the gang ran it */
} Stretch;

typedef struct {
    Probes probes;
    int colors; /* the channels that are used */
    LIST(Tag) tags;
    LIST(int) outer_tags;
    LIST(Stretch) stretches;
    int work_plane; /* each pixel's own work, as a float */
} Costs;

Costs costs_for(int colors);
/* For a kernel that was lowered with these probes. */
void add_counters(Costs *costs, Arena *arena, Kernel *kernel);

/* Work, in simple instructions for each pixel. */
typedef struct {
    Place place;
    const Function *function; /* NULL for a global's initialiser */
    double work;
} PlaceWork;

typedef struct {
    double total;
    LIST(PlaceWork) places; /* a place may come more than once */
    double *with_calls;     /* for each of the tree's functions */
} Work;

/* `runs` has a count for each stretch. */
Work weigh(const Costs *costs, Arena *arena, const Kernel *kernel, const Tree *tree,
           const double *runs);
