#include "device/native/ir/prune.h"

#include "device/native/ir/walk.h"

typedef struct {
    Arena *arena;
    Kernel *kernel;
    Instrs waiting;
    Instrs *stores;   /* for each array; they matter once something loads from it */
    bool *has_effect; /* for each join: it is a routine whose calls matter, results or not */
} Marking;

static void mark(Instr *instr, void *context) {
    Marking *m = context;
    if (instr->live) return;
    instr->live = true;
    PUSH(m->arena, m->waiting, instr);
}

static void mark_callers(Marking *m, const Instr *effect) {
    const Join *routine = effect->region->join;
    while (!is_routine(routine)) routine = outer_join(routine);
    if (m->has_effect[routine->id]) return;
    m->has_effect[routine->id] = true;
    EACH (call, routine->jumps) {
        mark(*call, m);
        mark_callers(m, *call);
    }
}

static void find_roots(Instr *instr, void *context) {
    Marking *m = context;
    if (instr->op == IR_OUTPUT) mark(instr, m);
    if (instr->op == IR_LOOP && instr->join->endless) {
        mark(instr, m);
        mark_callers(m, instr);
    }
    if (instr->op == IR_STORE) PUSH(m->arena, m->stores[instr->number], instr);
}

/* A parameter needs its argument only from the calls that are made. */
static void follow_parameters(Marking *m, const Instr *instr) {
    const Join *routine = instr->join;
    if (instr->op == IR_PHI) {
        EACH (call, routine->jumps)
            if ((*call)->live) mark((*call)->carried[instr->number], m);
    } else {
        EACH (phi, routine->phis)
            if ((*phi)->live) mark(instr->carried[(*phi)->number], m);
    }
}

static void follow(Marking *m, Instr *instr) {
    if (instr->region) mark(instr->region->join->owner, m);
    if (instr->op == IR_CALL || (instr->op == IR_PHI && is_routine(instr->join))) {
        mark(instr->join->owner, m);
        follow_parameters(m, instr);
        return;
    }
    if (instr->op == IR_TABLE && m->kernel->tables.at[instr->number].slot == 0) {
        mark(instr->args[0], m);
        return;
    }
    each_source(m->kernel, instr, mark, m);
    switch (instr->op) {
    case IR_PHI: mark(instr->join->owner, m); break;
    case IR_BLOCK:
    case IR_LOOP:
        EACH (jump, instr->join->jumps) mark(*jump, m);
        mark(instr->join->body.last, m);
        break;
    case IR_TABLE: m->kernel->tables.at[instr->number].slot = 0; break;
    case IR_STORE: mark_callers(m, instr); break;
    case IR_LOAD:
        EACH (store, m->stores[instr->number]) mark(*store, m);
        m->stores[instr->number].count = 0;
        break;
    case IR_RESULT:
        mark(instr->args[0], m);
        instr->args[0]->join->result_is_live[instr->number] = true;
        break;
    default: break;
    }
}

static void keep_live(Instrs *list) {
    int kept = 0;
    EACH (instr, *list)
        if ((*instr)->live) list->at[kept++] = *instr;
    list->count = kept;
}

static void sweep_phis(Join *join) {
    keep_live(&join->jumps);
    keep_live(&join->phis);
    for (int i = 0; i < join->phis.count; i++) {
        Instr *phi = join->phis.at[i];
        EACH (jump, join->jumps) (*jump)->carried[i] = (*jump)->carried[phi->number];
        phi->number = (uint32_t)i;
    }
}

static void sweep(Kernel *kernel, Join *join) {
    Region *region = &join->body;
    sweep_phis(join);
    for (Instr **link = &region->first; *link;) {
        Instr *instr = *link;
        if (!instr->live) {
            *link = instr->next;
            continue;
        }
        if (opens_region(instr)) sweep(kernel, instr->join);
        kernel->size += op_rows[instr->op].cost;
        region->last = instr;
        link = &instr->next;
    }
}

void prune_dead_code(Arena *arena, Kernel *kernel) {
    Marking m = {.arena = arena,
                 .kernel = kernel,
                 .stores = NEW_ARRAY(arena, Instrs, kernel->arrays.count),
                 .has_effect = NEW_ARRAY(arena, bool, kernel->join_count)};
    each_instr(kernel, find_roots, &m);
    while (m.waiting.count) follow(&m, m.waiting.at[--m.waiting.count]);

    keep_live(&kernel->setup);
    int kept = 0;
    EACH (routine, kernel->routines) {
        if (!(*routine)->owner->live) continue;
        const int before = kernel->size;
        sweep(kernel, *routine);
        (*routine)->size = kernel->size - before;
        kernel->routines.at[kept++] = *routine;
    }
    kernel->routines.count = kept;
}
