/* Calls of the shader's and the prelude's functions. A function is written out where it is called,
 * until it has proved large; from then on it is a routine, so that code grows in step with source.
 */
#pragma once

#include "device/native/lower/state.h"

typedef struct {
    Scalars value;        /* none for an `out` parameter; after the call, what is written back */
    const Symbol *shared; /* a variable that the parameter stands for, in place of a copy */
} Passed;

/* A routine can share only a variable that is in memory, so another is copied where that costs less
 * than writing the function out again. */
bool is_better_copied(const Lowering *l, const Function *function, const Symbol *variable);
Scalars call_function(Lowering *l, const Function *function, Passed *arguments);
/* Where the condition holds, the pixel is discarded. */
void discard_if(Lowering *l, Instr *condition);
