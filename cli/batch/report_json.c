#include "batch/reports.h"

void report_json(Builder *text, const Batch *batch, const char *path) {
    (void)path;
    json_t *jobs = json_array(), *skipped = json_array();
    EACH (job, batch->jobs)
        if (json_array_append_new(jobs, job_as_json(job))) out_of_memory();
    for (int i = 0; i < batch->shaders.count; i++) {
        const Shader *shader = &batch->shaders.at[i];
        if (!shader->reason_to_skip) continue;
        json_t *entry = json_pack("{so so}", "shader", json_text(shader->path), "reason",
                                  json_text(shader->reason_to_skip));
        if (json_array_append_new(skipped, entry)) out_of_memory();
    }
    const int passed = batch_count(batch, RESULT_OK);
    const int failures = batch->jobs.count - passed - batch_count(batch, RESULT_NOT_RUN);
    append_json(lasting, text,
                json_pack("{ss so sf sI sI so so}", "version", sv_version(), "renderer",
                          json_text(batch->renderer), "seconds", batch->seconds, "passed",
                          (json_int_t)passed, "failed", (json_int_t)failures, "jobs", jobs,
                          "skipped", skipped),
                JSON_INDENT(2));
}
