/* Making this run's pictures the references. */
#pragma once

#include "batch/jobs.h"

/* The shell command that accepts one job's pictures, or every job's for NULL. */
const char *accept_command(const Batch *batch, const CommandLine *line, const Job *job);

/* Copies each frame that did not pass over its reference. Returns NULL, or what went wrong. */
const char *accept_frames(Job *job, bool may_replace);
