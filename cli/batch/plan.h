/* Turns shaders, sweeps and name patterns into jobs. */
#pragma once

#include "batch/jobs.h"

/* Makes the jobs for `batch->shaders`. Returns an exit code. */
int batch_plan(Batch *batch, const CommandLine *line);
