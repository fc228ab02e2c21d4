/* For --changed: a hidden file beside a job's first output, which says what the outputs were made
 * from and what they held. docs/batch.md describes it. */
#pragma once

#include "batch/jobs.h"

/* NULL if the job keeps none: with no --changed, or with no file to show for its work. */
const char *record_path(const Job *job, NamedValues options);
/* Whether a render would give the outputs that are there. If so, sets `renderer` and `rule`. */
bool record_holds(Job *job, NamedValues options);
/* After a render. False with the reason in errno. */
bool record_write(const Job *job, NamedValues options);
