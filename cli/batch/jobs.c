#include "batch/jobs.h"

int batch_count(const Batch *batch, Result result) {
    int count = 0;
    EACH (job, batch->jobs) count += job->result == result;
    return count;
}

const char *result_name(Result result) {
    static const char *const names[] = {"not run", "ok", "different", "failed", "timeout"};
    return names[result];
}

json_t *job_as_json(const Job *job) {
    double psnr = 0;
    const bool is_finite = job->psnr && parse_real(job->psnr, &psnr);
    return json_pack("{so so ss so so so so sI sf so so}", "name", json_text(job->label), "shader",
                     json_text(job->shader->path), "result", result_name(job->result), "status",
                     job->result == RESULT_NOT_RUN ? json_null() : json_integer(job->status),
                     "message", json_text(job->message), "warnings", json_texts(job->warnings),
                     "outputs", json_texts(job->written), "frames", (json_int_t)job->frames,
                     "seconds", job->seconds, "reference", json_text(job->reference), "psnr",
                     is_finite ? json_real(psnr) : json_null());
}
