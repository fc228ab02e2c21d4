/* A batch from start to end, for `batch` and `test` alike. */
#pragma once

#include "batch/jobs.h"

/* The first --report that is a gallery, or NULL. */
const char *gallery_among(NamedValues options);

/* Finds the shaders, plans and runs their jobs, and reports. Returns an exit code. */
int batch_conduct(Batch *batch, const CommandLine *line);
