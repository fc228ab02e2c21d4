/* Keeps the workers busy. A job is a render, and then perhaps a comparison on the same worker. */
#pragma once

#include "batch/jobs.h"

/* Runs the jobs on `count` workers, until all have ended or a signal comes. */
void batch_run(Batch *batch, const CommandLine *line, Worker *workers, int count);
