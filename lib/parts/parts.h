/* What --shard and --resume change in a plan. */
#pragma once

#include "output/plan.h"

/* Names each output's job, and gives it a sink that labels or keeps its work. */
void plan_parts(Arena *arena, Plan *plan);
