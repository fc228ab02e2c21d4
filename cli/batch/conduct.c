#include "batch/conduct.h"

#include "batch/accept.h"
#include "batch/forecast.h"
#include "batch/leftovers.h"
#include "batch/plan.h"
#include "batch/reports.h"
#include "batch/run.h"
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

const char *gallery_among(NamedValues options) {
    EACH (option, options)
        if (same(option->name, "report") && reporter_for(option->value) == report_html)
            return option->value;
    return NULL;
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
            say("%-10s %8.2f %7lld  %s", job_state(job), job->seconds, job->frames, job->label);
}

static void say_summary(const Batch *batch) {
    const int passed = batch_count(batch, RESULT_OK), left = batch_count(batch, RESULT_NOT_RUN);
    const int failures = batch->jobs.count - passed - left;
    if (batch->jobs.count <= MOST_ROWS || failures) say_table(batch);
    Builder line = {0};
    append_format(lasting, &line, "%d passed, %d failed", passed, failures);
    int updated = 0, unchanged = 0;
    EACH (job, batch->jobs) {
        updated += job->updated.count > 0;
        unchanged += job->is_up_to_date;
    }
    if (updated) append_format(lasting, &line, ", %d updated", updated);
    if (unchanged) append_format(lasting, &line, ", %d up to date", unchanged);
    if (left) append_format(lasting, &line, ", %d not run", left);
    if (batch->renderer) append_format(lasting, &line, " on %s", batch->renderer);
    say("%s in %.2f s", line.at, batch->seconds);
    say_json(json_pack("{ss sI sI sf}", "event", "summary", "passed", (json_int_t)passed, "failed",
                       (json_int_t)failures, "seconds", batch->seconds));
}

/* So that committing the shaders' folder leaves the results out. A failure here shows itself, with
 * a better reason, in the jobs. */
static void make_results_folder(const char *folder) {
    if (path_exists(folder)) return;
    Builder rule = {0};
    append(lasting, &rule, "*\n");
    (void)write_file(path_join(lasting, folder, ".gitignore"), &rule);
}

static int run_and_report(Batch *batch, const CommandLine *line, Worker *workers, int count) {
    if (batch->results) make_results_folder(batch->results);
    batch_run(batch, line, workers, MIN(count, batch->jobs.count));
    const bool is_stopped = batch_count(batch, RESULT_NOT_RUN);
    const int pruned = is_stopped ? SV_OK : settle_leftovers(batch, line->options);
    EACH (job, batch->jobs)
        if (job->remedy && !batch->remedy) batch->remedy = accept_command(batch, line, NULL);
    say_summary(batch);
    const int status = write_reports(batch, line->options);
    if (is_stopped) return say_stopped();
    if (status != SV_OK || pruned != SV_OK) return SV_OUTPUT;
    if (batch->is_test && batch->remedy)
        say("Review them in %s, and accept them all with: %s", gallery_among(line->options),
            batch->remedy);
    return batch_count(batch, RESULT_OK) == batch->jobs.count ? SV_OK : SV_DIFFERENT;
}

static int count_workers(const CommandLine *line) {
    const int asked = (int)named_integer(line->options, "jobs");
    return asked > 0 ? asked : MIN(line->threads, MOST_WORKERS_BY_DEFAULT);
}

int batch_conduct(Batch *batch, const CommandLine *line) {
    const int count = count_workers(line);
    Worker *workers = NEW_ARRAY(lasting, Worker, count);
    const char *gallery = gallery_among(line->options);
    if (gallery && !batch->stills)
        batch->stills = text_format(lasting, "%s%s_files/", path_folder(lasting, gallery),
                                    path_stem(lasting, gallery));
    int status = check_report_names(line->options);
    if (status == SV_OK) status = shaders_find(&batch->shaders, line, &workers[0], batch->is_test);
    if (status == SV_OK) status = batch_plan(batch, line);
    if (status == SV_OK) status = batch_forecast(batch, line, workers, count);
    if (status == SV_OK) status = run_and_report(batch, line, workers, count);
    EACH (path, batch->spared_reports) write_report(batch, reporter_for(*path), *path);
    for (int i = 0; i < count; i++) worker_dismiss(&workers[i]);
    return status;
}
