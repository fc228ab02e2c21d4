/* Finds files by their names. A batch asks about one folder for each of its shaders, so a folder is
 * read once and remembered, in `lasting`. */
#pragma once

#include "base/arena.h"

/* Within one folder. The result is not to be changed. */
Strings paths_starting_with(const char *start);
/* The files that a name with a frame number in it stands for. Empty for any other name. */
Strings sequence_members(const char *pattern);
/* For when files may have come or gone. */
void listings_forget(void);
