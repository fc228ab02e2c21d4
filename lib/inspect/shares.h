/* A profile's numbers: the work of each line, function and pass, and the trips of each loop. */
#pragma once

#include "inspect/answer.h"

typedef struct {
    const Source *source;
    double *lines; /* by number */
    int line_count;
} SourceWork;

typedef struct {
    const char *name;
    Place place;
    double own, with_calls;
} FunctionWork;

typedef struct {
    Place place;
    double entries, trips;
    uint32_t most;
} LoopTrips;

typedef struct {
    const char *name;
    double work;
} PassWork;

/* Passes that share a file share its rows. */
typedef struct {
    Arena *arena;
    double total;
    double pixels; /* of the pictures */
    LIST(SourceWork) sources;
    LIST(FunctionWork) functions;
    LIST(LoopTrips) loops;
    LIST(PassWork) passes;
} Shares;

/* These find a row, or add it. It lasts until the next of its kind is added. */
double *line_work(Shares *shares, Place place);
FunctionWork *function_work(Shares *shares, const Function *function);
LoopTrips *loop_trips(Shares *shares, Place place);

static inline double share_of(const Shares *shares, double work) {
    return shares->total > 0 ? MIN(work / shares->total, 1) : 0;
}
/* Puts the functions and the loops in order, the costliest first. */
void shares_sort(Shares *shares);
json_t *shares_json(const Shares *shares, FrameList frames);
