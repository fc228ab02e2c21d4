#include "parts/work.h"

#include <errno.h>
#include <sys/file.h>

bool is_same_job(const JobName *a, const JobName *b) {
    return same(a->hash, b->hash) && (!*a->detail || !*b->detail || same(a->detail, b->detail));
}

bool fail_other_job(Log *log, const char *path) {
    return fail(log, SV_USAGE,
                "--resume: %s is the work of a different job (another shader, input or setting); "
                "delete it to start afresh, or choose another output",
                path);
}

bool fail_later_release(Log *log, sv_status status, const char *path) {
    return fail(log, status, "%s was made by a later release of shadervid; use that release", path);
}

bool lock_work(Log *log, int fd, const char *path) {
    /* A file system that has no locks is no reason to stop. */
    if (flock(fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return true;
    return fail(log, SV_OUTPUT, "another run is working in %s; wait for it to end", path);
}
