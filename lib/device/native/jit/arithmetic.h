/* The IR's arithmetic as LLVM's, with none of the results that LLVM leaves undefined. */
#pragma once

#include "device/native/jit/emitter.h"

/* One part of an arithmetic instruction, or of IR_QUAD. */
Llvm emit_arithmetic(const Emitter *e, const Instr *instr, int part);
