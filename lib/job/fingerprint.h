/* What --changed holds a job's outputs to. */
#pragma once

#include "job/job.h"

/* After load_scene(): a hash of all that decides the outputs' bytes, and of the release. NULL if
 * they differ from run to run. Unlike the job hash, it may change with any release. */
const char *job_fingerprint(sv_job *job);
