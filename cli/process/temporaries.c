#include "process/temporaries.h"

#include "support/files.h"

#include <unistd.h>

enum { NAMES_BETWEEN_SWEEPS = 1024 };

/* A sequence has one temporary a frame. Forgetting the renamed ones keeps the list short. */
static void forget_vanished(Strings *temporaries) {
    Strings kept = {0};
    for (size_t i = 0; i < temporaries->count; i++)
        if (file_exists(temporaries->at[i])) strings_add(&kept, temporaries->at[i]);
    strings_free(temporaries);
    *temporaries = kept;
}

void temporaries_add(Strings *temporaries, const char *path) {
    strings_add(temporaries, path);
    if (temporaries->count % NAMES_BETWEEN_SWEEPS == 0) forget_vanished(temporaries);
}

void temporaries_delete(Strings *temporaries) {
    /* Most have been renamed by now, so failing is usual. */
    for (size_t i = 0; i < temporaries->count; i++) (void)unlink(temporaries->at[i]);
    strings_free(temporaries);
}
