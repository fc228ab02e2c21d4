/* From -o and --format to a list of outputs, each with its name and format. */
#pragma once

#include "output/plan.h"

/* The rate when none is given: 60, or 50 if an output is a GIF, but for --time with other outputs.
 */
Rational outputs_default_fps(const Settings *settings);
/* Fills plan->destinations. */
void plan_names(Arena *arena, Plan *plan);
