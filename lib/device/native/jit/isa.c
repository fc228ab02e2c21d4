#include "device/native/jit/isa.h"

/* One CPU's name stands for all that have the set, so that they can share compiled code. Several
 * registers for each value keep a CPU busy while it waits for results. */
const IsaRow isa_rows[ISA_NONE] = {
    [ISA_AVX512] = {"avx512", "x86_64-unknown-linux-gnu", "x86-64-v4", "-prefer-256-bit", 16, 64},
    [ISA_AVX2] = {"avx2", "x86_64-unknown-linux-gnu", "x86-64-v3", "", 8, 32},
    [ISA_NEON] = {"neon", "aarch64-unknown-linux-gnu", "generic", "+neon", 4, 16},
};

bool cpu_has(Isa isa) {
#if defined __x86_64__
    /* clang 14 does not know the levels by name. */
    const bool v3 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                    __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    const bool v4 = v3 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                    __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512dq") &&
                    __builtin_cpu_supports("avx512vl");
    return isa == ISA_AVX512 ? v4 : isa == ISA_AVX2 && v3;
#elif defined __aarch64__
    return isa == ISA_NEON;
#else
    (void)isa;
    return false;
#endif
}
