/* The identity of a job, which shards and resumable work carry. Stored work must match it in every
 * later release, so the texts that are hashed may only gain lines for settings that are new and
 * set. It holds no path, since machines keep their files in different places. */
#pragma once

#include "job/job.h"
#include "output/plan.h"

/* Hashes of all that decides the pictures and the sound, the device aside. */
JobName job_identity(sv_job *job);
