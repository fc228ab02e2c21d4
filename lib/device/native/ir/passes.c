#include "device/native/ir/passes.h"

#include "device/native/ir/prune.h"
#include "device/native/ir/quads.h"
#include "device/native/ir/rates.h"
#include "device/native/ir/setup.h"
#include "device/native/ir/verify.h"

static void (*const passes[])(Arena *arena, Kernel *kernel) = {
    prune_dead_code,
    find_rates,
    mark_quad_sources,
    lay_out_frame,
};

void kernel_settle(Arena *arena, Kernel *kernel) {
    kernel_verify(arena, kernel);
    for (int i = 0; i < COUNT(passes); i++) passes[i](arena, kernel);
    kernel_verify(arena, kernel);
}
