#include "batch/reports.h"

void report_json(Buffer *text, const Batch *batch, const char *path) {
    (void)path;
    json_t *jobs = json_array(), *skipped = json_array();
    for (size_t i = 0; i < batch->count; i++)
        if (json_array_append_new(jobs, job_as_json(&batch->jobs[i]))) out_of_memory();
    for (size_t i = 0; i < batch->shaders.count; i++) {
        const Shader *shader = &batch->shaders.at[i];
        if (!shader->reason_to_skip) continue;
        json_t *entry = json_pack("{so so}", "shader", json_text(shader->path), "reason",
                                  json_text(shader->reason_to_skip));
        if (json_array_append_new(skipped, entry)) out_of_memory();
    }
    const size_t passed = batch_count(batch, RESULT_OK);
    const size_t failed = batch->count - passed - batch_count(batch, RESULT_NOT_RUN);
    append_json(text,
                json_pack("{ss so sf sI sI so so}", "version", sv_version(), "renderer",
                          json_text(batch->renderer), "seconds", batch->seconds, "passed",
                          (json_int_t)passed, "failed", (json_int_t)failed, "jobs", jobs, "skipped",
                          skipped),
                JSON_INDENT(2));
}
