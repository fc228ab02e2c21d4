/* Sets options by name: from sv_job_set(), which flags go through, and from pragmas. */
#pragma once

#include "options/reading.h"

/* Reads one option into `settings`. `value` is NULL for a bare switch, and must outlive them. */
void settings_apply(Arena *arena, Settings *settings, const char *name, const char *value,
                    Origin origin);
/* Lays the options, as they were set, over a shader's pragmas. */
void settings_apply_all(Arena *arena, Settings *settings, NamedValues arguments);
/* Reads the text after `#pragma shadervid`. */
void settings_apply_pragma(Arena *arena, Settings *settings, const char *text, Origin origin);
