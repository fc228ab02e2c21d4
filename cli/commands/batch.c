/* shadervid batch SHADER|FOLDER... */
#include "batch/forecast.h"
#include "batch/plan.h"
#include "batch/reports.h"
#include "batch/run.h"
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
    const char *extension = path_extension(path);
    return is_one_of(extension, "json")       ? report_json
           : is_one_of(extension, "xml")      ? report_junit
           : is_one_of(extension, "html|htm") ? report_html
                                              : NULL;
}

static int check_report_names(NamedValues options) {
    EACH (option, options)
        if (same(option->name, "report") && !reporter_for(option->value))
            return say_error(SV_USAGE, "--report '%s': end the name with .json, .xml or .html",
                             option->value);
    return SV_OK;
}

static void report_depfile(Builder *text, const Batch *batch, const char *path) {
    (void)path;
    EACH (job, batch->jobs) append(lasting, text, built(&job->rule));
}

static int write_report(const Batch *batch, Reporter *reporter, const char *path) {
    Builder text = {0};
    reporter(&text, batch, path);
    if (write_file(path, &text)) return SV_OK;
    return say_error(SV_OUTPUT, "cannot write %s: %s", path, strerror(errno));
}

static int write_reports(const Batch *batch, NamedValues options) {
    const char *depfile = named_get(options, "depfile", NULL);
    int status = depfile ? write_report(batch, report_depfile, depfile) : SV_OK;
    EACH (option, options) {
        if (!same(option->name, "report")) continue;
        const int written = write_report(batch, reporter_for(option->value), option->value);
        if (written != SV_OK) status = written;
    }
    return status;
}

static void say_table(const Batch *batch) {
    say("%-10s %8s %7s  %s", "result", "seconds", "frames", "job");
    EACH (job, batch->jobs)
        if (batch->jobs.count <= MOST_ROWS ||
            (job->result != RESULT_OK && job->result != RESULT_NOT_RUN))
            say("%-10s %8.2f %7lld  %s", result_name(job->result), job->seconds, job->frames,
                job->label);
}

static void say_summary(const Batch *batch) {
    const int passed = batch_count(batch, RESULT_OK), left = batch_count(batch, RESULT_NOT_RUN);
    const int failures = batch->jobs.count - passed - left;
    if (batch->jobs.count <= MOST_ROWS || failures) say_table(batch);
    Builder line = {0};
    append_format(lasting, &line, "%d passed, %d failed", passed, failures);
    if (left) append_format(lasting, &line, ", %d not run", left);
    if (batch->renderer) append_format(lasting, &line, " on %s", batch->renderer);
    say("%s in %.2f s", line.at, batch->seconds);
    say_json(json_pack("{ss sI sI sf}", "event", "summary", "passed", (json_int_t)passed, "failed",
                       (json_int_t)failures, "seconds", batch->seconds));
}

static int run_and_report(Batch *batch, const CommandLine *line, Worker *workers, int count) {
    batch_run(batch, line, workers, MIN(count, batch->jobs.count));
    say_summary(batch);
    const int status = write_reports(batch, line->options);
    if (batch_count(batch, RESULT_NOT_RUN)) return say_stopped();
    if (status != SV_OK) return status;
    return batch_count(batch, RESULT_OK) == batch->jobs.count ? SV_OK : SV_DIFFERENT;
}

static int count_workers(const CommandLine *line) {
    const int asked = (int)named_integer(line->options, "jobs");
    return asked > 0 ? asked : MIN(line->threads, MOST_WORKERS_BY_DEFAULT);
}

int command_batch(CommandLine *line) {
    const int count = count_workers(line);
    Worker *workers = NEW_ARRAY(lasting, Worker, count);
    Batch batch = {0};
    int status = check_report_names(line->options);
    if (status == SV_OK) status = shaders_find(&batch.shaders, line, &workers[0]);
    if (status == SV_OK) status = batch_plan(&batch, line);
    if (status == SV_OK) status = batch_forecast(&batch, line, workers, count);
    if (status == SV_OK) status = run_and_report(&batch, line, workers, count);
    for (int i = 0; i < count; i++) worker_dismiss(&workers[i]);
    return status;
}
