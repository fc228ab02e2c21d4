/* The files that a job would leave behind if its process ended at once. */
#pragma once

#include "support/strings.h"

void temporaries_add(Strings *temporaries, const char *path);
/* Deletes the files and empties the list. */
void temporaries_delete(Strings *temporaries);
