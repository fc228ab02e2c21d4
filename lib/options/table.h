/* The one option table, behind flags, pragmas and sv_job_set() alike. Private to this folder. */
#pragma once

#include "options/reading.h"

/* Returns NULL if there is none. */
const Option *option_named(const char *name);
