#include "base/cpus.h"

#include "base/util.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>

static bool read_line(const char *folder, const char *name, char *line, int size) {
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file) return false;
    const bool found = fgets(line, size, file) != NULL;
    fclose(file);
    return found;
}

static int within_quota(int cpus, long quota, long period) {
    return quota > 0 && period > 0 ? (int)MIN(cpus, (quota + period - 1) / period) : cpus;
}

/* Version 2: the tightest cpu.max from our own group up to the root. */
static int within_unified_quota(int cpus) {
    char line[PATH_MAX], folder[PATH_MAX + 16];
    const bool own =
        read_line("/proc/self", "cgroup", line, sizeof line) && starts_with(line, "0::");
    snprintf(folder, sizeof folder, "/sys/fs/cgroup%.*s", own ? (int)strcspn(line + 3, "\n") : 0,
             line + 3);
    for (char *slash; (slash = strrchr(folder, '/')); *slash = 0) {
        if (!read_line(folder, "cpu.max", line, sizeof line)) continue;
        char *rest = NULL;
        const long quota = strtol(line, &rest, 10);
        cpus = within_quota(cpus, quota, strtol(rest, NULL, 10));
    }
    return cpus;
}

static int within_legacy_quota(int cpus) {
    char quota[32], period[32];
    if (!read_line("/sys/fs/cgroup/cpu", "cpu.cfs_quota_us", quota, sizeof quota) ||
        !read_line("/sys/fs/cgroup/cpu", "cpu.cfs_period_us", period, sizeof period))
        return cpus;
    return within_quota(cpus, strtol(quota, NULL, 10), strtol(period, NULL, 10));
}

int cpus_to_use(int asked) {
    if (asked) return asked;
    cpu_set_t allowed;
    const int cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    return within_legacy_quota(within_unified_quota(cpus));
}
