/* The files that a job would leave behind if its process ended at once. */
#pragma once

#include "base/arena.h"

/* Starts as all zeros. */
typedef struct {
    Arena arena;
    Strings paths;
} Temporaries;

void temporaries_add(Temporaries *temporaries, const char *path);
/* These two empty the list, and the first deletes its files too. */
void temporaries_delete(Temporaries *temporaries);
void temporaries_forget(Temporaries *temporaries);
