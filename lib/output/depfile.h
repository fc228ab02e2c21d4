/* The rule that --depfile writes, in the form that both make and ninja read. */
#pragma once

#include "output/plan.h"

const char *plan_depfile(Arena *arena, const Plan *plan);
