/* One pass, made ready to run. Each has a log and an arena of its own, so that several can be
 * compiled at once, and so that a refusal is not yet the job's failure. */
#pragma once

#include "device/native/jit/jit.h"
#include "device/native/lower/lower.h"

typedef struct {
    Log log;
    Arena arena;
    KernelOrder order;
    Isa isa; /* ISA_NONE for the interpreter */
    bool judged, declined;
    const Kernel *kernel;
    MachineCode code; /* with no function, for the interpreter */
} NativeProgram;

void program_start(NativeProgram *program, KernelOrder order, Isa isa);
/* Compiles it, anew if it was before; its log says if that failed. It needs a pool's thread, for
 * the stack. */
void program_build(NativeProgram *program);
void program_end(NativeProgram *program);

/* The size of the memory that program_run() is given. */
size_t program_work_words(const NativeProgram *program);
/* Shades one gang. */
void program_run(const NativeProgram *program, const Word *frame, const ImageView *images,
                 Word *work, const _Atomic sv_status *status);
