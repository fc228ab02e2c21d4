/* The engine's IR: one pixel's work, as scalar SSA in nested regions.
 *
 * There are three kinds of Join, each a region with phis and the jumps that give them values:
 *  - A BLOCK is left by LEAVEs, each with a condition. Its phis are its results.
 *  - A LOOP runs its region again at each REPEAT, and ends only by a LEAVE of a block around it.
 *  - A routine is entered by CALLs, and ends with a RETURN. Its phis are its parameters.
 * No region runs off its end, and a value is seen only later in its own region. */
#pragma once

#include "base/arena.h"
#include "device/native/ir/memory.h"

typedef struct Instr Instr;
typedef struct Join Join;
typedef LIST(Instr *) Instrs;

/* How often a value can differ. The first two belong to no region: they are worked out once. */
typedef enum { RATE_CONSTANT, RATE_FRAME, RATE_GANG, RATE_PIXEL } Rate;

typedef struct {
    Instr *first, *last;
    Join *join;
    /* While it is being built: */
    const Join *routine;
    int loops; /* around it, in its routine */
    bool open;
} Region;

struct Instr {
    IrOp op;
    IrType type;
    Rate rate;
    int id;
    int tag; /* the builder's, when it was made */
    uint32_t number;
    int slot;      /* in the frame, for a value of RATE_FRAME */
    bool in_frame; /* a constant that has a slot too */
    bool live;
    bool in_quad; /* a neighbour may read it, so it must be the same in idle pixels on any gang */
    Instr *args[3];
    Join *join;      /* that it opens, jumps to or is a phi of */
    Instr **carried; /* by a jump: a value for each of the join's phis, or a RETURN's results */
    Region *region;
    Instr *next;
};

struct Join {
    Region body;
    Instrs phis, jumps;
    Instr *owner; /* its BLOCK or LOOP; a routine's RETURN */
    int id, result_count;
    int size; /* of a routine, as the kernel's is */
    bool *result_is_live;
    bool divergent; /* a block that some of a gang's pixels may leave before others */
    bool escaped;   /* a block that pixels may leave for one further out */
    bool endless;   /* a loop that has no break, which is kept even if it has no result */
};

typedef struct {
    Instrs items;
    int slot; /* of the first, in the frame; -1 if nothing reads it */
} Table;

typedef struct {
    int first_plane, length;
} Array;

typedef struct {
    LIST(Join *) routines; /* the entry is the first; a caller need not come after its callees */
    Instrs setup;          /* the values of RATE_FRAME, in order */
    LIST(Table) tables;
    LIST(Array) arrays;
    int instr_count, join_count;
    int planes, frame_words;
    int size; /* the cost of the operations that are done for each gang, counted once each */
} Kernel;

static inline bool is_fixed(const Instr *value) { return value->rate <= RATE_FRAME; }
static inline bool is_constant(const Instr *value) { return value->op == IR_CONSTANT; }
static inline Word constant_of(const Instr *value) { return (Word){.u = value->number}; }
static inline bool opens_region(const Instr *instr) {
    return instr->op == IR_BLOCK || instr->op == IR_LOOP;
}
static inline bool is_routine(const Join *join) { return join->owner->op == IR_RETURN; }
/* The join around this one; NULL for a routine. */
static inline Join *outer_join(const Join *join) {
    return is_routine(join) ? NULL : join->owner->region->join;
}
/* How many values the instruction carries. */
static inline int carried_count(const Instr *instr) {
    return !instr->carried          ? 0
           : instr->op == IR_RETURN ? instr->join->result_count
                                    : instr->join->phis.count;
}
