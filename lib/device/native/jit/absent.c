#include "device/native/jit/jit.h"

const char *jit_version(void) { return NULL; }

MachineCode jit_compile(Arena *keep, const Kernel *kernel, Isa isa, int gang) {
    (void)kernel;
    (void)gang;
    reject(keep, SV_DEVICE, "this build has no LLVM, so it cannot compile for %s",
           isa_rows[isa].name);
}
