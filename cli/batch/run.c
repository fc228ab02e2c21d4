/* Keeps the workers busy. A job is a render, and then perhaps a comparison on the same worker. */
#include "batch/jobs.h"
#include "console/console.h"
#include "process/signals.h"
#include "support/files.h"

#include <errno.h>
#include <unistd.h>

typedef struct {
    Job *job; /* NULL while the worker is free */
    bool comparing;
} Duty;

typedef struct {
    Batch *batch;
    const CommandLine *arguments;
    char *threads_each;
    size_t begun, ended;
} Run;

static void say_details(const sv_event *event, void *user) {
    if (event->kind == SV_EVENT_DETAIL) say_event(event, user);
}

static Task task_for(const Run *run, Action action) {
    Task task = task_from(run->arguments, action, "output|depfile|diff");
    task.listener = say_details;
    settings_add(&task.settings, "threads", run->threads_each);
    return task;
}

/* Where the library writes one job's rule, to be gathered into --depfile. NULL without that. */
static char *rule_path(const Run *run, const Job *job) {
    const char *depfile = settings_get(&run->arguments->settings, "depfile", NULL);
    return depfile ? format("%s.%d.%td.tmp", depfile, getpid(), job - run->batch->jobs) : NULL;
}

static void gather_rule(const Run *run, Job *job, Outcome *outcome) {
    char *path = rule_path(run, job);
    if (!path) return;
    if (outcome->status == SV_OK && outcome->outputs.count &&
        !read_file(path, SIZE_MAX, &job->rule)) {
        outcome->status = SV_OUTPUT;
        outcome->error = format("cannot read back %s: %s", path, strerror(errno));
    }
    (void)unlink(path); /* a job that failed wrote none */
    free(path);
}

static void begin_render(const Run *run, Worker *worker, const Job *job) {
    Task task = task_for(run, ACTION_RENDER);
    settings_add_all(&task.settings, &job->settings, "");
    settings_add(&task.settings, "shader", job->shader->path);
    char *rule = rule_path(run, job);
    if (rule) settings_add(&task.settings, "depfile", rule);
    free(rule);
    worker_begin(worker, &task);
    settings_free(&task.settings);
}

static void begin_comparison(const Run *run, Worker *worker, const Job *job) {
    Task task = task_for(run, ACTION_COMPARE);
    settings_add(&task.settings, "input", job->compared);
    settings_add(&task.settings, "input", job->reference);
    if (job->difference) settings_add(&task.settings, "diff", job->difference);
    worker_begin(worker, &task);
    settings_free(&task.settings);
}

static void end_job(Run *run, Job *job, int status, const char *message) {
    job->status = status;
    job->message = message ? copy(message) : NULL;
    job->result = status == SV_OK                         ? RESULT_OK
                  : status == SV_DIFFERENT                ? RESULT_DIFFERENT
                  : status == SV_TIMEOUT                  ? RESULT_TIMEOUT
                  : status > EXIT_SIGNAL && stop_signal() ? RESULT_NOT_RUN
                                                          : RESULT_FAILED;
    if (job->result == RESULT_NOT_RUN) return;
    run->ended++;
    if (console_is_json()) {
        json_t *event = json_pack("{ss}", "event", "job");
        if (json_object_update_new(event, job_as_json(job))) out_of_memory();
        say_json(event);
        return;
    }
    for (size_t i = 0; i < job->warnings.count; i++)
        say_problem_of(job->label, SV_OK, job->warnings.at[i]);
    if (message) say_problem_of(job->label, status, message);
}

static void note_render(Run *run, Job *job, Outcome *outcome) {
    const char *renderer = settings_get(&outcome->facts, "renderer", NULL);
    if (renderer && !run->batch->renderer) run->batch->renderer = copy(renderer);
    job->frames = settings_integer(&outcome->facts, "rendered");
    for (size_t i = 0; i < outcome->outputs.count; i++)
        strings_add(&job->written, outcome->outputs.at[i]);
    gather_rule(run, job, outcome);
}

static void note_comparison(Job *job, Outcome *outcome) {
    const char *psnr = settings_get(&outcome->facts, "psnr", NULL);
    if (psnr) job->psnr = copy(psnr);
    if (outcome->status != SV_INPUT) return;
    char *hinted = format("%s; --update writes the reference", outcome->error);
    free(outcome->error);
    outcome->error = hinted;
}

/* Includes and textures are known only once a job has read them. */
static void spare_inputs(Run *run, const Strings *inputs) {
    const Settings *settings = &run->arguments->settings;
    Strings *spared = &run->batch->spared;
    for (const Setting *at = settings->at; at < settings->at + settings->count; at++) {
        if (!is_one_of(at->name, "report|depfile") || !file_exists(at->value)) continue;
        char *written = canonical_path(at->value);
        for (size_t i = 0; i < inputs->count && !strings_have(spared, at->value); i++) {
            char *input = canonical_path(inputs->at[i]);
            if (same(input, written)) strings_add(spared, at->value);
            free(input);
        }
        free(written);
    }
}

static void take_outcome(Run *run, Worker *worker, Duty *duty) {
    Job *job = duty->job;
    Outcome outcome = worker_collect(worker);
    job->seconds += outcome.seconds;
    spare_inputs(run, &outcome.inputs);
    for (size_t i = 0; i < outcome.warnings.count; i++)
        strings_add(&job->warnings, outcome.warnings.at[i]);
    if (duty->comparing)
        note_comparison(job, &outcome);
    else
        note_render(run, job, &outcome);
    duty->comparing = !duty->comparing && job->reference && outcome.status == SV_OK;
    if (duty->comparing) {
        begin_comparison(run, worker, job);
    } else {
        end_job(run, job, outcome.status, outcome.error);
        duty->job = NULL;
    }
    outcome_close(&outcome);
}

/* Returns false once the worker has nothing more to do. */
static bool keep_busy(Run *run, Worker *worker, Duty *duty) {
    while (!worker->busy) {
        if (duty->job) {
            take_outcome(run, worker, duty);
            continue;
        }
        if (run->begun == run->batch->count || stop_signal()) return false;
        Job *job = &run->batch->jobs[run->begun++];
        if (job->shader->reason_to_refuse) {
            end_job(run, job, SV_INPUT, job->shader->reason_to_refuse);
        } else {
            duty->job = job;
            begin_render(run, worker, job);
        }
    }
    return true;
}

void batch_run(Batch *batch, const CommandLine *arguments, Worker *workers, size_t count) {
    const size_t share = (size_t)arguments->threads / count;
    Run run = {batch, arguments, format("%zu", share ? share : 1), 0, 0};
    Duty *duties = allocate(count, sizeof *duties);
    const double began = seconds_now();
    for (size_t reported = SIZE_MAX;;) {
        bool any_is_busy = false;
        for (size_t i = 0; i < count; i++) any_is_busy |= keep_busy(&run, &workers[i], &duties[i]);
        if (reported != run.ended)
            say_progress("batch", "jobs", (int64_t)run.ended, (int64_t)batch->count);
        reported = run.ended;
        if (!any_is_busy) break;
        workers_serve(workers, count, -1, 1);
    }
    batch->seconds = seconds_now() - began;
    free(duties);
    free(run.threads_each);
}
