/* Making instructions. Each pure one is folded, shared with an earlier twin, and put as far out as
 * its operands allow: in the frame's setup, or ahead of the loops that it does not depend on. */
#pragma once

#include "device/native/ir/ir.h"

typedef struct {
    int slot;
    Instr *value;
} SlotValue;
typedef LIST(SlotValue) SlotValues;

typedef struct {
    Arena *arena;
    Kernel *kernel;
    Region *region;            /* being added to */
    LIST(Region *) preheaders; /* the region that each open loop stands in, outermost first */
    int routine_preheaders;    /* how many of those belong to routines other than the present one */
    Instr **twins;             /* a hash table */
    int twin_count, twin_capacity;
    int emitted; /* the cost of all that was put in regions */
    int tag;     /* for whoever wants to know where instructions came from */

    /* flow.h's. */
    bool ended; /* the present path has jumped away */
    Instrs slots;
    int outer_slots; /* how many were there when the present region began */
    SlotValues undo;
    LIST(int) stamps;
    int stamp;
} Ir;

/* An instruction that is in no region yet. */
Instr *ir_new(Ir *ir, IrOp op, IrType type);
void ir_append(Ir *ir, Region *region, Instr *instr);

Instr *ir_op(Ir *ir, IrOp op, Instr *a, Instr *b, Instr *c);
/* One of the reads. `index` is NULL for those that have no operand. */
Instr *ir_read(Ir *ir, IrOp op, IrType type, uint32_t number, Instr *index);
/* Item `index` of values that are all fixed, and of one type. */
Instr *ir_table(Ir *ir, Instr *const *items, int count, Instr *index);

/* Returns the number of an array with this many words for each pixel. */
uint32_t ir_array(Ir *ir, int length);
Instr *ir_load(Ir *ir, IrType type, uint32_t array, Instr *index);
void ir_store(Ir *ir, uint32_t array, Instr *index, Instr *value);
void ir_output(Ir *ir, Plane plane, Instr *value);

Instr *real(Ir *ir, float value);
static inline Instr *bits(Ir *ir, uint32_t value) {
    return ir_read(ir, IR_CONSTANT, IR_INT, value, NULL);
}
static inline Instr *integer(Ir *ir, int value) { return bits(ir, (uint32_t)value); }
static inline Instr *truth(Ir *ir, bool value) {
    return ir_read(ir, IR_CONSTANT, IR_BOOL, value, NULL);
}
static inline Instr *zero_of(Ir *ir, IrType type) {
    return ir_read(ir, IR_CONSTANT, type, 0, NULL);
}

static inline Instr *op1(Ir *ir, IrOp op, Instr *a) { return ir_op(ir, op, a, NULL, NULL); }
static inline Instr *op2(Ir *ir, IrOp op, Instr *a, Instr *b) { return ir_op(ir, op, a, b, NULL); }
/* With a constant of a's type as the second operand. */
static inline Instr *opf(Ir *ir, IrOp op, Instr *a, float b) { return op2(ir, op, a, real(ir, b)); }
static inline Instr *opi(Ir *ir, IrOp op, Instr *a, uint32_t b) {
    return op2(ir, op, a, bits(ir, b));
}
static inline Instr *add(Ir *ir, Instr *a, Instr *b) { return op2(ir, IR_ADD, a, b); }
static inline Instr *sub(Ir *ir, Instr *a, Instr *b) { return op2(ir, IR_SUB, a, b); }
static inline Instr *mul(Ir *ir, Instr *a, Instr *b) { return op2(ir, IR_MUL, a, b); }
static inline Instr *quotient(Ir *ir, Instr *a, Instr *b) { return op2(ir, IR_DIV, a, b); }
static inline Instr *fused(Ir *ir, Instr *a, Instr *b, Instr *c) {
    return ir_op(ir, IR_FMA, a, b, c);
}
static inline Instr *choose(Ir *ir, Instr *condition, Instr *yes, Instr *no) {
    return ir_op(ir, IR_SELECT, condition, yes, no);
}
