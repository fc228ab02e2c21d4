/* Making control flow. Variables live in numbered slots, and become phis where paths meet. */
#pragma once

#include "device/native/ir/build.h"

/* Starts a kernel, in its entry routine. */
void ir_start(Ir *ir, Arena *arena, Kernel *kernel);
void ir_finish(Ir *ir);

/* Returns the new slot's number. Slots are a stack: ir_forget() drops those from `first` on. */
int ir_declare(Ir *ir, Instr *value);
void ir_set(Ir *ir, int slot, Instr *value);
static inline Instr *ir_get(const Ir *ir, int slot) { return ir->slots.at[slot]; }
static inline void ir_forget(Ir *ir, int first) { ir->slots.count = first; }

/* What to go back to when a region ends. */
typedef struct {
    Region *region;
    int slots, outer_slots, undo;
} Scope;

typedef struct {
    Instr *leave;
    SlotValues changes;
} Arrival;

typedef struct {
    Scope scope;
    Join *join;
    LIST(Arrival) arrivals;
    Instr *before_leaves; /* the last instruction that every path through it runs */
} Block;

void ir_block(Ir *ir, Block *block);
void ir_leave_if(Ir *ir, Block *block, Instr *condition);
void ir_leave(Ir *ir, Block *block);
void ir_end_block(Ir *ir, Block *block);
/* For a block in the midst of an expression: the path has not ended, even if nothing gets here. */
void ir_end_block_and_go_on(Ir *ir, Block *block);

typedef struct {
    Region *region;
    SlotValues changes;
    bool ended;
} Arm;

typedef struct {
    Scope scope;
    Instr *condition;
    Arm yes;
} Branch;

/* All three are called, in this order. The condition must not be a constant. */
void ir_if(Ir *ir, Branch *branch, Instr *condition);
void ir_else(Ir *ir, Branch *branch);
void ir_end_if(Ir *ir, Branch *branch);

/* What is built between these two is thrown away. It must have no jump out and no call. */
Scope ir_trial(Ir *ir);
void ir_end_trial(Ir *ir, Scope scope);

typedef LIST(int) SlotNumbers;

typedef struct {
    Scope scope;
    Join *join;
    SlotNumbers slots;
} Loop;

/* `slots` are all that the body may set, of those that exist now. */
void ir_loop(Ir *ir, Loop *loop, SlotNumbers slots);
void ir_end_loop(Ir *ir, Loop *loop);

typedef struct {
    Scope scope;
    Join *join;
    int routine_preheaders;
} Routine;

/* A routine may be built in the midst of another. It may use no value of theirs but fixed ones. */
void ir_routine(Ir *ir, Routine *routine);
Instr *ir_parameter(Ir *ir, Routine *routine, IrType type);
Join *ir_end_routine(Ir *ir, Routine *routine, Instr *const *results, int count);
void ir_call(Ir *ir, Join *routine, Instr *const *arguments, Instr **results);
