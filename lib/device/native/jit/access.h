/* Reads and writes of memory. Every index is clamped here, whatever made it. */
#pragma once

#include "device/native/jit/emitter.h"

/* One part of IR_ARGUMENT, IR_INPUT, IR_TABLE, IR_LOAD or IR_TEXEL. */
Llvm emit_read(const Emitter *e, const Instr *instr, int part);
/* One part of IR_STORE, for the pixels of `mask`. */
void emit_store(const Emitter *e, const Instr *instr, int part, Llvm mask);
/* Reads all four floats of a texel at once, if this and the instructions after it want several.
 * Returns how many instructions that served. */
int emit_whole_texels(const Emitter *e, const Instr *first);
