#include "base/stopwatch.h"

#include <time.h>

static double cpu_seconds(void) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

Stopwatch stopwatch_start(Log *log) {
    return (Stopwatch){.log = log, .stage = STAGE_COUNT, .cpu_not_counted = cpu_seconds()};
}

Stage enter_stage(Stopwatch *watch, Stage stage) {
    const Stage ending = watch->stage;
    watch->since =
        ending == STAGE_COUNT ? clock_seconds() : log_time(watch->log, ending, watch->since);
    if (ending == STAGE_COMPILING) watch->cpu_not_counted += cpu_seconds();
    if (stage == STAGE_COMPILING) watch->cpu_not_counted -= cpu_seconds();
    watch->stage = stage;
    return ending;
}

double stopwatch_cpu(const Stopwatch *watch) { return cpu_seconds() - watch->cpu_not_counted; }
