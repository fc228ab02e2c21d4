/* shadervid batch SHADER|FOLDER... */
#include "batch/reports.h"
#include "commands/commands.h"
#include "console/console.h"
#include "process/signals.h"
#include "support/files.h"

#include <errno.h>

/* Each worker holds a driver and an encoder, so more than this costs memory and gains little. */
enum { MOST_WORKERS_BY_DEFAULT = 4 };
/* Past this many jobs, the closing table lists only those that went wrong. */
enum { MOST_ROWS = 20 };

static Reporter *reporter_for(const char *path) {
    const char *extension = extension_of(path);
    return is_one_of(extension, "json")       ? report_json
           : is_one_of(extension, "xml")      ? report_junit
           : is_one_of(extension, "html|htm") ? report_html
                                              : NULL;
}

static int check_report_names(const Settings *settings) {
    for (const Setting *at = settings->at; at < settings->at + settings->count; at++)
        if (same(at->name, "report") && !reporter_for(at->value))
            return say_error(SV_USAGE, "--report '%s': end the name with .json, .xml or .html",
                             at->value);
    return SV_OK;
}

static int refuse_as_output(const char *input) {
    return say_error(SV_USAGE, "%s is an input, so it cannot be an output; choose another name",
                     input);
}

static int refuse_to_replace_shader(const Batch *batch, const char *path) {
    char *written = canonical_path(path);
    int status = SV_OK;
    for (size_t i = 0; i < batch->shaders.count && status == SV_OK; i++) {
        const Shader *shader = &batch->shaders.at[i];
        /* The last run's report may lie among the shaders, where it is passed over. */
        if (shader->reason_to_skip && is_one_of(extension_of(shader->path), "json")) continue;
        char *source = canonical_path(shader->path);
        if (same(source, written)) status = refuse_as_output(shader->path);
        free(source);
    }
    free(written);
    return status;
}

static int protect_shaders(const Batch *batch, const Settings *settings) {
    for (const Setting *at = settings->at; at < settings->at + settings->count; at++)
        if (is_one_of(at->name, "report|depfile") && refuse_to_replace_shader(batch, at->value))
            return SV_USAGE;
    return SV_OK;
}

static void report_depfile(Buffer *text, const Batch *batch, const char *path) {
    (void)path;
    for (size_t i = 0; i < batch->count; i++)
        if (batch->jobs[i].rule.size) append(text, batch->jobs[i].rule.at);
}

static int write_report(const Batch *batch, Reporter *reporter, const char *path) {
    if (strings_have(&batch->spared, path)) return refuse_as_output(path);
    Buffer text = {0};
    reporter(&text, batch, path);
    const int status = write_file(path, &text)
                           ? SV_OK
                           : say_error(SV_OUTPUT, "cannot write %s: %s", path, strerror(errno));
    buffer_free(&text);
    return status;
}

static int write_reports(const Batch *batch, const Settings *settings) {
    const char *depfile = settings_get(settings, "depfile", NULL);
    int status = depfile ? write_report(batch, report_depfile, depfile) : SV_OK;
    for (const Setting *at = settings->at; at < settings->at + settings->count; at++) {
        if (!same(at->name, "report")) continue;
        const int written = write_report(batch, reporter_for(at->value), at->value);
        if (written != SV_OK) status = written;
    }
    return status;
}

static void say_table(const Batch *batch) {
    say("%-10s %8s %7s  %s", "result", "seconds", "frames", "job");
    for (const Job *job = batch->jobs; job < batch->jobs + batch->count; job++)
        if (batch->count <= MOST_ROWS ||
            (job->result != RESULT_OK && job->result != RESULT_NOT_RUN))
            say("%-10s %8.2f %7lld  %s", result_name(job->result), job->seconds, job->frames,
                job->label);
}

static void say_summary(const Batch *batch) {
    const size_t passed = batch_count(batch, RESULT_OK), left = batch_count(batch, RESULT_NOT_RUN);
    const size_t failed = batch->count - passed - left;
    if (batch->count <= MOST_ROWS || failed) say_table(batch);
    Buffer line = {0};
    append_format(&line, "%zu passed, %zu failed", passed, failed);
    if (left) append_format(&line, ", %zu not run", left);
    if (batch->renderer) append_format(&line, " on %s", batch->renderer);
    say("%s in %.2f s", line.at, batch->seconds);
    buffer_free(&line);
    say_json(json_pack("{ss sI sI sf}", "event", "summary", "passed", (json_int_t)passed, "failed",
                       (json_int_t)failed, "seconds", batch->seconds));
}

static int run_and_report(Batch *batch, const CommandLine *arguments, Worker *workers,
                          size_t count) {
    batch_run(batch, arguments, workers, count < batch->count ? count : batch->count);
    say_summary(batch);
    const int status = write_reports(batch, &arguments->settings);
    if (batch_count(batch, RESULT_NOT_RUN)) return say_stopped();
    if (status != SV_OK) return status;
    return batch_count(batch, RESULT_OK) == batch->count ? SV_OK : SV_DIFFERENT;
}

static size_t count_workers(const CommandLine *arguments) {
    const long long asked = settings_integer(&arguments->settings, "jobs");
    if (asked > 0) return (size_t)asked;
    return arguments->threads < MOST_WORKERS_BY_DEFAULT ? (size_t)arguments->threads
                                                        : MOST_WORKERS_BY_DEFAULT;
}

int command_batch(CommandLine *arguments) {
    const size_t count = count_workers(arguments);
    Worker *workers = allocate(count, sizeof *workers);
    Batch batch = {0};
    int status = check_report_names(&arguments->settings);
    if (status == SV_OK) status = shaders_find(&batch.shaders, arguments, &workers[0]);
    if (status == SV_OK) status = protect_shaders(&batch, &arguments->settings);
    if (status == SV_OK) status = batch_plan(&batch, arguments);
    if (status == SV_OK) status = run_and_report(&batch, arguments, workers, count);
    for (size_t i = 0; i < count; i++) worker_dismiss(&workers[i]);
    free(workers);
    batch_free(&batch);
    return status;
}
