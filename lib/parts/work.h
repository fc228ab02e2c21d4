/* Guards on the work that an earlier run left. `path` is where it lies. */
#pragma once

#include "output/plan.h"

/* A detail counts only if both have one. */
bool is_same_job(const JobName *a, const JobName *b);
bool fail_other_job(Log *log, const char *path);
bool fail_later_release(Log *log, sv_status status, const char *path);
/* Keeps other runs out for as long as `fd` is open. */
bool lock_work(Log *log, int fd, const char *path);
