/* Before any job starts: what each will read and write, and whether any two clash. */
#pragma once

#include "batch/jobs.h"

/* Has the workers plan every job, and refuses a batch that would harm one of its own files, or one
 * that --no-clobber keeps. Returns an exit code. */
int batch_forecast(Batch *batch, const CommandLine *line, Worker *workers, int count);
