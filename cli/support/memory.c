#include "support/memory.h"

#include <stdio.h>

Arena *const lasting = &(Arena){0};

void out_of_memory(void) {
    fputs("shadervid: error: out of memory\n", stderr);
    exit(SV_DEVICE);
}
