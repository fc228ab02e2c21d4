/* The identity of a job, which shards and resumable work carry. Stored work must match it in every
 * later release, so the text that is hashed may only gain lines for settings that are new and set.
 * It holds no path, since machines keep their files in different places. */
#pragma once

#include "job/job.h"

/* A hash of all that decides the pictures and the sound, and of no path. */
const char *job_identity(sv_job *job);
