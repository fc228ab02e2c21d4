#include "device/native/ir/rates.h"

#include "device/native/ir/walk.h"

/* Everything starts as the same for a whole gang, and is raised until nothing changes. */
typedef struct {
    const Kernel *kernel;
    bool changed, varies;
} Search;

static void raise_flag(Search *search, bool *flag, bool value) {
    search->changed |= value && !*flag;
    *flag |= value;
}

static void note_source(Instr *source, void *context) {
    ((Search *)context)->varies |= source->rate == RATE_PIXEL;
}

static void rate_value(Search *search, Instr *value, bool varies) {
    if (value->rate == RATE_PIXEL) return;
    search->varies = varies;
    if (value->op == IR_TABLE)
        note_source(value->args[0], search);
    else
        each_source(search->kernel, value, note_source, search);
    if (search->varies) value->rate = RATE_PIXEL;
    search->changed |= search->varies;
}

/* Pixels that left a block in between are waiting at its end, and do not take this leave. */
static void rate_leave(Search *search, const Instr *leave) {
    bool divergent = leave->args[0]->rate == RATE_PIXEL;
    for (Join *inner = leave->region->join; inner && inner != leave->join;
         inner = outer_join(inner)) {
        inner->escaped = true;
        divergent |= inner->divergent;
    }
    raise_flag(search, &leave->join->divergent, divergent);
}

static void rate_join(Search *search, const Join *join) {
    const bool is_block = join->owner->op == IR_BLOCK;
    if (!is_block)
        EACH (phi, join->phis) rate_value(search, *phi, false);
    for (Instr *instr = join->body.first; instr; instr = instr->next) {
        if (opens_region(instr))
            rate_join(search, instr->join);
        else if (instr->op == IR_LEAVE)
            rate_leave(search, instr);
        else if (is_pure(instr->op) || instr->op == IR_LOAD || instr->op == IR_RESULT)
            rate_value(search, instr, instr->op == IR_INPUT || instr->op == IR_LOAD);
    }
    if (is_block)
        EACH (phi, join->phis) rate_value(search, *phi, join->divergent);
}

void find_rates(Arena *arena, Kernel *kernel) {
    (void)arena;
    Search search = {.kernel = kernel, .changed = true};
    while (search.changed) {
        search.changed = false;
        EACH (routine, kernel->routines) rate_join(&search, *routine);
    }
}
