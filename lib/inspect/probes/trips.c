#include "inspect/probes/trips.h"

#include "base/bounds.h"

static LoopTally tally_for(Trips *t, Tallies *tallies, Ir *ir, const Node *node) {
    EACH (loop, t->loops)
        if (loop->node == node) return *loop;
    LoopTally loop = {.node = node};
    Tally *const wanted[] = {&loop.current, &loop.stuck, &loop.entries, &loop.trips, &loop.most};
    for (int i = 0; i < (t->counts ? COUNT(wanted) : 2); i++) *wanted[i] = tally_new(ir, tallies);
    PUSH(ir->arena, t->loops, loop);
    return loop;
}

static void guard(const Trips *t, const Lowering *l, LoopTally loop) {
    Ir *ir = l->ir;
    Instr *rounds = tally_apply(ir, t->rounds, IR_IADD, integer(ir, 1));
    Instr *over = op2(ir, IR_ULT, integer(ir, LIMIT_DEBUG_TRIPS), rounds);
    tally_apply(ir, loop.stuck, IR_UMAX,
                choose(ir, over, tally_get(ir, loop.current), integer(ir, 0)));
    ir_leave_if(ir, l->on_break, over);
}

void trips_see(Trips *t, Tallies *tallies, Lowering *l, const Sight *sight) {
    Ir *ir = l->ir;
    if (sight->kind == SEEN_START)
        *t = (Trips){.counts = t->counts, .rounds = tally_new(ir, tallies)};
    if (sight->kind < SEEN_LOOP || sight->kind > SEEN_TRIP || is_ours(sight->node)) return;
    const LoopTally loop = tally_for(t, tallies, ir, sight->node);
    Instr *one = integer(ir, 1);
    if (sight->kind == SEEN_LOOP) {
        tally_set(ir, loop.current, integer(ir, 0));
        if (t->counts) tally_apply(ir, loop.entries, IR_IADD, one);
    } else if (sight->kind == SEEN_ROUND) {
        guard(t, l, loop);
    } else {
        Instr *current = tally_apply(ir, loop.current, IR_IADD, one);
        if (!t->counts) return;
        tally_apply(ir, loop.trips, IR_IADD, one);
        tally_apply(ir, loop.most, IR_UMAX, current);
    }
}

/* Every loop that was open ends at once, and the one that had gone on longest is to blame. */
const Node *endless_loop(const Trips *t, const Kernel *kernel, const Word *pixel, int gang) {
    if (pixel[tally_plane(kernel, t->rounds) * gang].u <= LIMIT_DEBUG_TRIPS) return NULL;
    const Node *longest = NULL;
    uint32_t most = 0;
    EACH (loop, t->loops) {
        const uint32_t trips = pixel[tally_plane(kernel, loop->stuck) * gang].u;
        if (trips < most) continue;
        longest = loop->node;
        most = trips;
    }
    return longest;
}
