#include "device/native/ir/walk.h"

static void each_in(const Region *region, InstrVisit *visit, void *context) {
    for (Instr *instr = region->first; instr; instr = instr->next) {
        visit(instr, context);
        if (opens_region(instr)) each_in(&instr->join->body, visit, context);
    }
}

void each_instr(const Kernel *kernel, InstrVisit *visit, void *context) {
    EACH (routine, kernel->routines) each_in(&(*routine)->body, visit, context);
}

void each_source(const Kernel *kernel, const Instr *value, InstrVisit *visit, void *context) {
    if (value->op == IR_RESULT) {
        visit(value->args[0]->join->owner->carried[value->number], context);
        return;
    }
    for (int i = 0; i < 3 && value->args[i]; i++) visit(value->args[i], context);
    if (value->op == IR_PHI)
        EACH (jump, value->join->jumps) visit((*jump)->carried[value->number], context);
    if (value->op == IR_TABLE)
        EACH (item, kernel->tables.at[value->number].items) visit(*item, context);
}
