/* Which frames go to which output, and whether each output can do what is asked of it. */
#pragma once

#include "output/plan.h"

/* Settles names, formats, codecs and frames, and rejects what cannot work. Touches no file. */
Plan *plan_outputs(Arena *arena, const Settings *settings, const Film *film);
