/* A pass's typed tree becomes a kernel that shades one sample. */
#pragma once

#include "device/device.h"
#include "device/native/ir/ir.h"
#include "device/native/lower/survey.h"

typedef struct {
    const Pass *pass;
    const SamplePlan *plan;
    const bool *floats;    /* for each binding: its image has float texels */
    struct Probes *probes; /* or NULL; with them, the kernel shades a pixel's centre */
} KernelOrder;

/* Whether the kernel takes the whole grid at once, so that samples in one row or column share their
 * arithmetic. It then gives their mean for the pixel's centre. */
static inline bool takes_whole_grid(const KernelOrder *order) {
    return order->pass->kind == PASS_IMAGE && order->plan->fused && !order->plan->adaptive;
}

/* The shader must be valid, and denormals flushed. `survey` is a fresh one of the pass's tree. If
 * it rejects because of something that the engine lacks, it sets the survey's `declined`, and the
 * message names that thing. */
Kernel *lower_pass(Arena *arena, const KernelOrder *order, Survey *survey);
