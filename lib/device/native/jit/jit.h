/* Machine code for a kernel. jit.c makes it with LLVM; a build without that has absent.c. */
#pragma once

#include "device/native/ir/ir.h"
#include "device/native/jit/isa.h"

typedef struct {
    GangFunction *shade;
    int gang, planes;
} MachineCode;

/* "LLVM 14.0.6"; NULL in a build without it. */
const char *jit_version(void);
/* The code lasts as long as `keep`. `gang` is a power of two, from one register's lanes up. */
MachineCode jit_compile(Arena *keep, const Kernel *kernel, Isa isa, int gang);
