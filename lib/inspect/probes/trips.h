/* Counts the trips of loops, and ends those that would not end. */
#pragma once

#include "device/native/lower/probes.h"
#include "inspect/probes/tallies.h"

typedef struct {
    const Node *node;
    Tally current;              /* trips since it was entered */
    Tally stuck;                /* `current`, if the pixel ran out of trips in it */
    Tally entries, trips, most; /* only if they are counted */
} LoopTally;

typedef struct {
    bool counts;
    Tally rounds; /* of all loops that were not unrolled; past LIMIT_DEBUG_TRIPS they end */
    LIST(LoopTally) loops;
} Trips;

void trips_see(Trips *trips, Tallies *tallies, Lowering *l, const Sight *sight);
/* The loop to blame if the pixel ran out of trips; or NULL. `pixel` is its word in the first plane,
 * and planes are `gang` words apart. */
const Node *endless_loop(const Trips *trips, const Kernel *kernel, const Word *pixel, int gang);
