/* Runs a kernel plainly, for one quad. It is the oracle for compiled code. */
#pragma once

#include "device/native/ir/ir.h"

enum { QUAD = 4 };

/* How many words `values` must have room for. */
size_t interpreter_words(const Kernel *kernel);
/* As a GangFunction for a gang of four. */
void interpret(const Kernel *kernel, Word *values, const Word *frame, const ImageView *images,
               Word *work, const _Atomic sv_status *status);

/* ---- Watching it run ---- */

typedef struct Machine Machine;
typedef unsigned Lanes; /* a bit for each pixel */

typedef struct Observer Observer;
struct Observer {
    /* After each instruction that computes, stores or outputs, and before a jump sets its phis. */
    void (*see)(Observer *observer, const Machine *machine, const Instr *instr, Lanes lanes);
};

Word machine_value(const Machine *machine, const Instr *value, int lane);
/* As interpret(). `observer` may be NULL. */
void interpret_observed(const Kernel *kernel, Word *values, const Word *frame,
                        const ImageView *images, Word *work, const _Atomic sv_status *status,
                        Observer *observer);
