/* What becomes of the colour that a shader returns: the kernel's outputs. */
#pragma once

#include "device/device.h"
#include "device/native/maths/filter.h"

void output_color(Ir *ir, const Pass *pass, const SamplePlan *plan, Rgba color, Instr *discarded);
