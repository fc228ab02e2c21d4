/* Charges one thread's time to the stages of a render, for the verbose log. */
#pragma once

#include "base/log.h"

typedef struct {
    Log *log;
    Stage stage; /* STAGE_COUNT stands for time that is not a render's */
    double since, cpu_not_counted;
} Stopwatch;

Stopwatch stopwatch_start(Log *log);
/* Charges the time so far to the stage that is ending, and returns that stage. */
Stage enter_stage(Stopwatch *watch, Stage stage);
/* The CPU time of all the process's threads since the start, less that spent compiling. */
double stopwatch_cpu(const Stopwatch *watch);
