/* Going over a kernel. */
#pragma once

#include "device/native/ir/ir.h"

typedef void InstrVisit(Instr *instr, void *context);

/* Every instruction of every routine, in order, each before those in the region that it opens. */
void each_instr(const Kernel *kernel, InstrVisit *visit, void *context);

/* Each value that may become this one's: the operands, and what jumps and returns carry to it. */
void each_source(const Kernel *kernel, const Instr *value, InstrVisit *visit, void *context);
