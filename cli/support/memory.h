/* The command keeps its memory in arenas with no log. What is made again and again, such as a task,
 * an outcome or a frame's codes, has an arena of its own. All else goes in `lasting`. */
#pragma once

#include "base/arena.h"

/* Never freed. For the main thread only. */
extern Arena *const lasting;

/* Says so, and ends the process with SV_DEVICE. */
_Noreturn void out_of_memory(void);
