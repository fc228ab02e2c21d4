/* A pass's typed tree becomes a kernel that shades one sample. */
#pragma once

#include "device/device.h"
#include "device/native/ir/ir.h"

typedef struct {
    const Pass *pass;
    const SamplePlan *plan;
    const bool *floats; /* for each binding: its image has float texels */
} KernelOrder;

/* The shader must be valid, and denormals flushed. If it rejects because of something that the
 * engine lacks, it sets `declined`, and the message names that thing. */
const Kernel *lower_pass(Arena *arena, const KernelOrder *order, bool *declined);
