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

const char *job_state(const Job *job) {
    if (job->result != RESULT_OK) return result_name(job->result);
    return job->updated.count ? "updated" : job->is_up_to_date ? "unchanged" : "ok";
}

json_t *job_as_json(const Job *job) {
    return json_pack("{so so ss so so so so sI sf so so so so so so sb so}", "name",
                     json_text(job->label), "shader", json_text(job->shader->path), "result",
                     result_name(job->result), "status",
                     job->result == RESULT_NOT_RUN ? json_null() : json_integer(job->status),
                     "message", json_text(job->message), "warnings", json_texts(job->warnings),
                     "outputs", json_texts(job->written), "frames", (json_int_t)job->frames,
                     "seconds", job->seconds, "reference", json_text(job->reference), "psnr",
                     json_number(named_get(job->verdict, "psnr", NULL)), "patch_psnr",
                     json_number(named_get(job->verdict, "patch-psnr", NULL)), "worst_frame",
                     named_get(job->verdict, "worst-frame", NULL)
                         ? json_integer(named_integer(job->verdict, "worst-frame"))
                         : json_null(),
                     "accept", json_text(job->remedy), "updated", json_texts(job->updated),
                     "up_to_date", job->is_up_to_date, "renderer", json_text(job->renderer));
}
