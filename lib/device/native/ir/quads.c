#include "device/native/ir/quads.h"

#include "device/native/ir/walk.h"

typedef struct {
    Arena *arena;
    Instrs waiting;
} Marking;

static void mark(Instr *value, void *context) {
    Marking *m = context;
    if (value->in_quad || value->rate != RATE_PIXEL) return;
    value->in_quad = true;
    PUSH(m->arena, m->waiting, value);
}

static void find_roots(Instr *instr, void *context) {
    if (instr->op == IR_QUAD) mark(instr, context);
}

void mark_quad_sources(Arena *arena, Kernel *kernel) {
    Marking m = {.arena = arena};
    each_instr(kernel, find_roots, &m);
    while (m.waiting.count) {
        const Instr *value = m.waiting.at[--m.waiting.count];
        const bool zeroed = value->op == IR_LOAD || (value->op == IR_PHI && value->join->divergent);
        if (!zeroed) each_source(kernel, value, mark, &m);
    }
}
