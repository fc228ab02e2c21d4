#pragma once

#include "fuzz.h"

/* Reads the bytes through the public interface, as a file of this name. Needs no device. */
static inline void survey_as(const Trial *trial, const char *name) {
    sv_job *job = sv_job_new();
    PROMISE(job && sv_job_set(job, "confine", ".") == SV_OK);
    sv_status status = sv_job_set_source(job, name, trial->bytes, trial->size);
    if (status == SV_OK) status = sv_job_survey(job);
    if (status == SV_OK) status = sv_job_describe(job);
    PROMISE((status == SV_OK) == !*sv_job_error(job));
    sv_job_free(job);
}
