/* Notices saves. Polling by name also sees editors that save by renaming, files that do not exist
 * yet, and network file systems, none of which a watch on the file itself would. */
#pragma once

#include "support/strings.h"

#include <sys/stat.h>

typedef struct {
    const char *path;
    struct stat state; /* zeros for a file that is missing */
} WatchedFile;

typedef struct {
    LIST(WatchedFile) files;
    double last_poll;
    bool unsettled;
} Changes;

/* Starts to watch those of `paths` that are new. */
void changes_watch(Changes *changes, Strings paths);
/* Whether a file has changed and then held still for a moment, so that its save is over. */
bool changes_poll(Changes *changes);
