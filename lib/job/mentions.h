/* The files that a shader would read, for when it is too broken to say. */
#pragma once

#include "job/job.h"

/* Existing pictures, videos, sounds and shaders whose names stand in the texts that the job has
 * read, or in those shaders in turn. No dialect's rules are applied, so there may be too many. */
Strings mentioned_files(Arena *arena, const sv_job *job);
