/* The outputs of a film that shows a video from standard input, which goes by once. */
#pragma once

#include "output/plan.h"

/* Refuses outputs that would need it twice, and finds whether they end with it. */
void plan_for_pipe(Arena *arena, Plan *plan);
/* The video has ended, and so does the list of frames, after `count` of them. */
void end_plan_at(Plan *plan, int64_t count);
