/* Words that a kernel keeps for each pixel, and that are read from its work area afterwards. Each
 * is an array of one element, so only the pixels that are running change it. They start at zero. */
#pragma once

#include "device/native/lower/color.h"

typedef uint32_t Tally;
typedef LIST(Tally) Tallies;

static inline Tally tally_new(Ir *ir, Tallies *tallies) {
    PUSH(ir->arena, *tallies, ir_array(ir, 1));
    return tallies->at[tallies->count - 1];
}

static inline Instr *tally_get(Ir *ir, Tally tally) {
    return ir_load(ir, IR_INT, tally, integer(ir, 0));
}

static inline void tally_set(Ir *ir, Tally tally, Instr *value) {
    ir_store(ir, tally, integer(ir, 0), value);
}

/* Returns the new value. */
static inline Instr *tally_apply(Ir *ir, Tally tally, IrOp op, Instr *operand) {
    Instr *value = op2(ir, op, tally_get(ir, tally), operand);
    tally_set(ir, tally, value);
    return value;
}

static inline int tally_plane(const Kernel *kernel, Tally tally) {
    return kernel->arrays.at[tally].first_plane;
}

/* Stores that nothing loads would be pruned. */
static inline void keep_tallies(Ir *ir, Tallies tallies) {
    EACH (tally, tallies) ir_output(ir, PLANE_DISCARDED, tally_get(ir, *tally));
}
