#include "watch/changes.h"

#include "console/console.h"

static const double POLL_SECONDS = 0.03;

static struct stat state_of(const char *path) {
    struct stat state;
    return stat(path, &state) == 0 ? state : (struct stat){0};
}

static bool is_unchanged(const struct stat *a, const struct stat *b) {
    return a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_ctim.tv_sec == b->st_ctim.tv_sec && a->st_ctim.tv_nsec == b->st_ctim.tv_nsec;
}

void changes_watch(Changes *changes, const Strings *paths) {
    for (size_t i = 0; i < paths->count; i++) {
        if (strings_have(&changes->paths, paths->at[i])) continue;
        changes->states = grow(changes->states, changes->paths.count, sizeof *changes->states);
        changes->states[changes->paths.count] = state_of(paths->at[i]);
        strings_add(&changes->paths, paths->at[i]);
    }
}

bool changes_poll(Changes *changes) {
    if (seconds_now() - changes->last_poll < POLL_SECONDS) return false;
    changes->last_poll = seconds_now();
    const bool was_unsettled = changes->unsettled;
    changes->unsettled = false;
    for (size_t i = 0; i < changes->paths.count; i++) {
        const struct stat state = state_of(changes->paths.at[i]);
        if (!is_unchanged(&state, &changes->states[i])) changes->unsettled = true;
        changes->states[i] = state;
    }
    return was_unsettled && !changes->unsettled;
}

void changes_free(Changes *changes) {
    strings_free(&changes->paths);
    free(changes->states);
    *changes = (Changes){0};
}
