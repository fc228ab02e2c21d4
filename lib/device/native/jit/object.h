/* A kernel as an object file, for any instruction set that LLVM has been started for. */
#pragma once

#include "device/native/cache/cache.h"
#include "device/native/ir/ir.h"
#include "device/native/jit/isa.h"

typedef struct {
    Bytes bytes;
    int planes;
} MachineObject;

MachineObject jit_object(Arena *arena, const Kernel *kernel, Isa isa, int gang);
