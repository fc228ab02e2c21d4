/* The jobs of a batch: one for each shader and each step of a sweep. All are kept in `lasting`. */
#pragma once

#include "batch/shaders.h"
#include "support/json.h"

typedef enum { RESULT_NOT_RUN, RESULT_OK, RESULT_DIFFERENT, RESULT_FAILED, RESULT_TIMEOUT } Result;

typedef struct {
    const Shader *shader;
    const char *label;   /* the shader's name, and the values of a sweep */
    NamedValues options; /* its own: "stem", each "output", and the sweep's "uniform" values */
    const char *reference, *compared, *difference; /* for --expect, else NULL */

    const char *idle; /* the options with no effect on it, with '|' between; NULL with no plan */
    Claims files;     /* what it reads and writes */
    /* Set if it is known to fail before it starts, so that it never does. */
    int refusal;
    const char *reason_to_refuse;

    Result result;
    int status;          /* the exit code that it would have had alone */
    const char *message; /* NULL after a success */
    const char *psnr;    /* NULL unless it was compared */
    Builder rule;        /* for make; empty unless it rendered under --depfile */
    Strings written, warnings;
    long long frames;
    double seconds;
} Job;

typedef struct {
    Shaders shaders;
    LIST(Job) jobs;
    const char *renderer; /* NULL until a job has opened a device */
    Strings excused; /* the options that take effect in some jobs, which is all that is asked */
    double seconds;
} Batch;

int batch_count(const Batch *batch, Result result);
const char *result_name(Result result);
json_t *job_as_json(const Job *job);
