/* The jobs of a batch: one for each shader, test case and step of a sweep. All are kept in
 * `lasting`. */
#pragma once

#include "batch/shaders.h"
#include "support/json.h"

typedef enum { RESULT_NOT_RUN, RESULT_OK, RESULT_DIFFERENT, RESULT_FAILED, RESULT_TIMEOUT } Result;

typedef struct {
    const Shader *shader;
    const char *label; /* the shader's name, its case's, and the values of a sweep */
    NamedValues
        options; /* its own: "stem", "case", each "output", and the sweep's "uniform" values */
    /* These four are for a comparison, and each may be NULL. */
    const char *reference, *difference;
    const char *stills; /* the folder for pictures of a frame that fails */
    Claim compared;     /* one of the outputs; its frames are known once it is planned */

    const char *idle; /* the options with no effect on it, with '|' between; NULL with no plan */
    NamedValues plan; /* the facts of sv_job_plan() */
    Claims outputs;
    const char *record; /* for --changed, or NULL */
    Claims files;       /* what it reads and writes */
    /* Set if it is known to fail before it starts, so that it never does. */
    int refusal;
    const char *reason_to_refuse;

    Result result;
    int status;           /* the exit code that it would have had alone */
    const char *message;  /* NULL after a success */
    const char *renderer; /* of its outputs, or NULL */
    NamedValues verdict;  /* the facts of sv_job_compare() */
    const char *remedy;   /* the command that accepts its pictures, if the comparison failed */
    bool is_up_to_date;   /* so it drew nothing */
    Builder rule;         /* for make; empty unless it rendered under --depfile */
    Strings written, updated, warnings;
    long long frames;
    double seconds;
} Job;

/* A folder of references, and the part of it that this run answers for. */
typedef struct {
    const char *folder, *shaders; /* a shader's name is the same below both */
    const char *start;            /* of the names in that part */
} Shelf;

typedef struct {
    bool is_test;
    const char *results;        /* the folder of `test`, or NULL */
    const char *reference_name; /* in each folder of its references */
    LIST(Shelf) shelves;
    const char *stills; /* the folder for a gallery's own pictures, or NULL */
    const char *remedy; /* the command that accepts every job's pictures, or NULL */
    Shaders shaders;
    LIST(Job) jobs;
    const char *renderer; /* NULL until a job has opened a device */
    Strings excused; /* the options that take effect in some jobs, which is all that is asked */
    Strings spared_reports; /* still to be written, though another report's name was refused */
    double seconds;
} Batch;

int batch_count(const Batch *batch, Result result);
const char *result_name(Result result);
/* As that, but "updated" or "unchanged" for a job that is "ok" in one of those ways. */
const char *job_state(const Job *job);
json_t *job_as_json(const Job *job);
