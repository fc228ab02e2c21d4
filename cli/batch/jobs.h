/* The jobs of a batch: one for each shader and each step of a sweep. */
#pragma once

#include "batch/shaders.h"

typedef enum { RESULT_NOT_RUN, RESULT_OK, RESULT_DIFFERENT, RESULT_FAILED, RESULT_TIMEOUT } Result;

typedef struct {
    const Shader *shader;
    char *label;       /* the shader's name, and the values of a sweep */
    Settings settings; /* its own: each "output", and the sweep's "uniform" values */
    char *reference, *compared, *difference; /* for --expect, else NULL */

    Result result;
    int status;    /* the exit code that it would have had alone */
    char *message; /* NULL after a success */
    char *psnr;    /* NULL unless it was compared */
    Buffer rule;   /* for make; empty unless it rendered under --depfile */
    Strings written, warnings;
    long long frames;
    double seconds;
} Job;

typedef struct {
    Shaders shaders;
    Job *jobs;
    size_t count;
    char *renderer; /* NULL until a job has opened a device */
    Strings spared; /* the values of --report and --depfile that name a file which a job read */
    double seconds;
} Batch;

/* Makes the jobs for `batch->shaders`, and refuses two that would write one file. */
int batch_plan(Batch *batch, const CommandLine *arguments);
/* Runs the jobs on `count` workers, until all have ended or a signal comes. */
void batch_run(Batch *batch, const CommandLine *arguments, Worker *workers, size_t count);
void batch_free(Batch *batch);

size_t batch_count(const Batch *batch, Result result);
const char *result_name(Result result);
json_t *job_as_json(const Job *job);
