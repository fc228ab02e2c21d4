/* The instruction sets that kernels are compiled for. */
#pragma once

#include "base/util.h"

/* Best first. */
typedef enum { ISA_AVX512, ISA_AVX2, ISA_NEON, ISA_NONE } Isa;
#define ISA_WORDS "avx512|avx2|neon"

/* The registers that one value of a gang may take. */
enum { MOST_PARTS = 8 };

typedef struct {
    const char *name, *triple, *cpu, *features;
    int lanes; /* in a register */
    int gang;  /* the pixels that are shaded together, unless a kernel is too large for that */
} IsaRow;

extern const IsaRow isa_rows[ISA_NONE];

bool cpu_has(Isa isa);
