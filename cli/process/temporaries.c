#include "process/temporaries.h"

#include "base/path.h"
#include "base/text.h"

#include <unistd.h>

enum { NAMES_BETWEEN_SWEEPS = 1024 };

static void remember(Temporaries *temporaries, const char *path) {
    PUSH(&temporaries->arena, temporaries->paths, text_copy(&temporaries->arena, path));
}

/* A sequence has one temporary a frame. Forgetting the renamed ones keeps the list short. */
static void forget_vanished(Temporaries *temporaries) {
    Temporaries kept = {0};
    EACH (path, temporaries->paths)
        if (path_exists(*path)) remember(&kept, *path);
    temporaries_forget(temporaries);
    *temporaries = kept;
}

void temporaries_add(Temporaries *temporaries, const char *path) {
    /* The new file may not exist yet, so it must not meet the sweep. */
    if ((temporaries->paths.count + 1) % NAMES_BETWEEN_SWEEPS == 0) forget_vanished(temporaries);
    remember(temporaries, path);
}

void temporaries_delete(Temporaries *temporaries) {
    /* Most have been renamed by now, so failing is usual. */
    EACH (path, temporaries->paths) (void)unlink(*path);
    temporaries_forget(temporaries);
}

void temporaries_forget(Temporaries *temporaries) {
    arena_free(&temporaries->arena);
    temporaries->paths = (Strings){0};
}
