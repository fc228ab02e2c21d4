#include "watch/changes.h"

static const double POLL_SECONDS = 0.03;

static struct stat state_of(const char *path) {
    struct stat state;
    return stat(path, &state) == 0 ? state : (struct stat){0};
}

static bool is_unchanged(const struct stat *a, const struct stat *b) {
    return a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_ctim.tv_sec == b->st_ctim.tv_sec && a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

static bool is_watched(const Changes *changes, const char *path) {
    EACH (file, changes->files)
        if (strcmp(file->path, path) == 0) return true;
    return false;
}

void changes_watch(Changes *changes, Strings paths) {
    EACH (path, paths)
        if (!is_watched(changes, *path))
            PUSH(lasting, changes->files,
                 (WatchedFile){text_copy(lasting, *path), state_of(*path)});
}

bool changes_poll(Changes *changes) {
    if (clock_seconds() - changes->last_poll < POLL_SECONDS) return false;
    changes->last_poll = clock_seconds();
    const bool was_unsettled = changes->unsettled;
    changes->unsettled = false;
    EACH (file, changes->files) {
        const struct stat state = state_of(file->path);
        if (!is_unchanged(&state, &file->state)) changes->unsettled = true;
        file->state = state;
    }
    return was_unsettled && !changes->unsettled;
}
