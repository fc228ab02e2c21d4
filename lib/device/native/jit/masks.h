/* Control flow for a gang. This file alone knows which pixels are running.
 *
 * The mask holds those that are. Pixels that leave a divergent block put their values by, and wait
 * at its end; once none is running, the gang jumps to the nearest end that some may be waiting at.
 * Any other block is left by all at once, with a plain jump. Idle pixels go on computing,
 * harmlessly, so the test for an empty mask is made only ahead of enough work to pay for it. */
#pragma once

#include "device/native/jit/emitter.h"

typedef struct BlockState BlockState;
typedef LIST(Llvm) Llvms;

typedef struct {
    Emitter *e;
    Arena *arena;
    BlockState *blocks;          /* for each join */
    Llvm *variables;             /* `parts` for each instruction: where a phi's value is put */
    Llvm mask[MOST_PARTS];       /* variables too */
    Llvms spare[2][IR_BOOL + 1]; /* variables that are free, by their place in Emitter.types */
    bool may_be_empty;
    int unchecked_cost; /* of the work since the mask may have become empty */
    LLVMBasicBlockRef exit;
} Masks;

Masks masks_for(Emitter *e, Arena *arena);
/* `running` is a routine's first mask, in parts. */
void masks_start(Masks *m, const Llvm *running);
Llvm running(const Masks *m, int part);

/* Ahead of work that costs this much: skips it if no pixel is running. */
void skip_if_idle(Masks *m, const Instr *instr, int cost);
/* Returns from the function if the job has failed. */
void poll_status(const Masks *m);

/* Around the region of a BLOCK or a LOOP. */
void begin_region(Masks *m, const Instr *instr);
void end_region(Masks *m, const Instr *instr);
void emit_leave(Masks *m, const Instr *leave);
void emit_repeat(Masks *m, const Instr *repeat);
