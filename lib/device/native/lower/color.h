/* What becomes of the colour that a shader returns: the kernel's outputs. */
#pragma once

#include "device/device.h"
#include "device/native/maths/filter.h"

typedef struct {
    Rgba color;
    Instr *discarded;
} Shaded;

/* In an image pass with several draws, it is added to those before. */
void output_sample(Ir *ir, const Pass *pass, const SamplePlan *plan, Shaded sample);
/* The mean of an image pass's draws. */
void output_grid(Ir *ir, const SamplePlan *plan, const Shaded *samples);
