/* What --shard and --resume change in a plan. */
#pragma once

#include "base/ledger.h"
#include "output/plan.h"

/* Names each output's job, and gives it a sink that labels or keeps its work. */
void plan_parts(Arena *arena, Plan *plan);
/* Adds the files in which --resume keeps its work. */
void claim_work(Arena *arena, const Plan *plan, Claims *claims);

/* For work that has only a journal of version 1. */
#define RENDERER_NOT_RECORDED "made by b1f6c2a, renderer not recorded"
/* After plan_parts(): the renderer that began the work which --resume will go on with, as
 * "NAME, VERSION"; or RENDERER_NOT_RECORDED; or NULL for fresh work. Changes no file. */
const char *resumed_renderer(Arena *arena, const Plan *plan);
