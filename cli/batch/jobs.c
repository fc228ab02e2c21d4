#include "batch/jobs.h"

size_t batch_count(const Batch *batch, Result result) {
    size_t count = 0;
    for (size_t i = 0; i < batch->count; i++) count += batch->jobs[i].result == result;
    return count;
}

const char *result_name(Result result) {
    static const char *const names[] = {"not run", "ok", "different", "failed", "timeout"};
    return names[result];
}

json_t *job_as_json(const Job *job) {
    double psnr = 0;
    const bool is_finite = job->psnr && read_number(job->psnr, &psnr);
    return json_pack("{so so ss so so so so sI sf so so}", "name", json_text(job->label), "shader",
                     json_text(job->shader->path), "result", result_name(job->result), "status",
                     job->result == RESULT_NOT_RUN ? json_null() : json_integer(job->status),
                     "message", json_text(job->message), "warnings", json_texts(&job->warnings),
                     "outputs", json_texts(&job->written), "frames", (json_int_t)job->frames,
                     "seconds", job->seconds, "reference", json_text(job->reference), "psnr",
                     is_finite ? json_real(psnr) : json_null());
}

void batch_free(Batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        Job *job = &batch->jobs[i];
        free(job->label);
        settings_free(&job->settings);
        free(job->reference);
        free(job->compared);
        free(job->difference);
        free(job->message);
        free(job->psnr);
        buffer_free(&job->rule);
        strings_free(&job->written);
        strings_free(&job->warnings);
    }
    free(batch->jobs);
    free(batch->renderer);
    strings_free(&batch->spared);
    shaders_free(&batch->shaders);
    *batch = (Batch){0};
}
