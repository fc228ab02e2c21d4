/* References that no shader claims: those of a shader, a case or a frame that is gone. */
#pragma once

#include "batch/jobs.h"

/* After the jobs: lists them, or deletes them under --prune. Returns an exit code. */
int settle_leftovers(const Batch *batch, NamedValues options);
