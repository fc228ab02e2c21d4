/* A kernel as an LLVM module. */
#pragma once

#include "device/native/ir/ir.h"
#include "device/native/jit/isa.h"

#include <llvm-c/Core.h>

#define ENTRY_NAME "shade"

/* Adds the kernel's routines to the module, with its entry as a GangFunction. Returns how many
 * planes they work in. It may reject, but never from within LLVM. */
int emit_kernel(Arena *arena, LLVMModuleRef module, const Kernel *kernel, Isa isa, int gang);
