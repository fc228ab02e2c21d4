#include "batch/run.h"

#include "batch/accept.h"
#include "batch/records.h"
#include "batch/second_opinion.h"
#include "console/console.h"
#include "process/signals.h"
#include "support/files.h"

#include <errno.h>
#include <unistd.h>

enum { MOST_RULE_BYTES = 1 << 30 };

typedef struct {
    Job *job; /* NULL while the worker is free */
    bool comparing;
    const char *scratch, *first_verdict; /* while Mesa is asked for a second opinion */
} Duty;

typedef struct {
    Batch *batch;
    const CommandLine *line;
    const char *threads_each;
    int begun, ended;
} Run;

static void say_details(const sv_event *event, void *user) {
    if (event->kind == SV_EVENT_DETAIL) say_event(event, user);
}

static Task task_for(const Run *run, Action action) {
    Task task = task_from(run->line, action, "output|depfile|diff");
    task.listener = say_details;
    task_set(&task, "threads", run->threads_each);
    return task;
}

/* Where the library writes one job's rule, to be gathered into --depfile. NULL without that. */
static const char *rule_path(Arena *arena, const Run *run, const Job *job) {
    const char *depfile = named_get(run->line->options, "depfile", NULL);
    return depfile
               ? text_format(arena, "%s.%d.%td.tmp", depfile, getpid(), job - run->batch->jobs.at)
               : NULL;
}

static void gather_rule(const Run *run, Job *job, Outcome *outcome) {
    const char *path = rule_path(&outcome->arena, run, job);
    if (!path) return;
    if (outcome->status == SV_OK && outcome->outputs.count &&
        !read_file(lasting, path, MOST_RULE_BYTES, &job->rule)) {
        outcome->status = SV_OUTPUT;
        outcome->error =
            text_format(&outcome->arena, "cannot read back %s: %s", path, strerror(errno));
    }
    (void)unlink(path); /* a job that failed wrote none */
}

static void begin_render(const Run *run, Worker *worker, const Job *job) {
    Task task = task_for(run, ACTION_RENDER);
    named_add_all(&task.arena, &task.options, job->options, "");
    task_set(&task, "shader", job->shader->path);
    EACH (name, run->batch->excused) task_set(&task, "excuse", *name);
    const char *rule = rule_path(&task.arena, run, job);
    if (rule) task_set(&task, "depfile", rule);
    worker_begin(worker, &task);
}

static void begin_on_mesa(const Run *run, Worker *worker, const Duty *duty) {
    Task task = task_from(run->line, ACTION_RENDER, "output|depfile|diff|resume|device");
    task_set(&task, "threads", run->threads_each);
    task_set(&task, "device", "cpu");
    task_set(&task, "shader", duty->job->shader->path);
    named_add_all(&task.arena, &task.options, duty->job->options, "output");
    EACH (option, duty->job->options)
        if (same(option->name, "output"))
            task_set(&task, "output", scratch_name(&task.arena, duty->scratch, option->value));
    task_set(&task, "excuse", "all"); /* the first render has said what is idle */
    worker_begin(worker, &task);
}

static void begin_comparison(const Run *run, Worker *worker, const Duty *duty) {
    const Job *job = duty->job;
    Task task = task_for(run, ACTION_COMPARE);
    const char *got = job->compared.path;
    task_set(&task, "input", duty->scratch ? scratch_name(&task.arena, duty->scratch, got) : got);
    task_set(&task, "input", job->reference);
    EACH (fact, job->plan)
        if (word_in(fact->name, "drawn|min-psnr|min-patch-psnr"))
            task_set(&task, fact->name, fact->value);
    if (run->batch->is_test) task_set(&task, "case", named_get(job->options, "case", NULL));
    if (job->difference && !duty->scratch) task_set(&task, "diff", job->difference);
    if (job->stills && !duty->scratch) task_set(&task, "stills", job->stills);
    worker_begin(worker, &task);
}

static void end_job(Run *run, Job *job, int status, const char *message) {
    job->status = status;
    job->message = message ? text_copy(lasting, message) : NULL;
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
        if (!console_has_diagnostics()) return;
    }
    console_blame(job->shader->path);
    EACH (warning, job->warnings) say_problem_of(job->label, SV_OK, *warning);
    if (message) say_problem_of(job->label, status, message);
    console_blame(NULL);
    EACH (path, job->updated) say("wrote %s", *path);
}

static void note_render(Run *run, Job *job, Outcome *outcome) {
    const char *renderer = named_get(outcome->facts, "renderer", NULL);
    if (renderer) job->renderer = text_copy(lasting, renderer);
    if (!run->batch->renderer) run->batch->renderer = job->renderer;
    job->frames = named_integer(outcome->facts, "rendered");
    EACH (output, outcome->outputs) PUSH(lasting, job->written, text_copy(lasting, *output));
    gather_rule(run, job, outcome);
    if (outcome->status != SV_OK || !job->record || record_write(job, run->line->options)) return;
    outcome->status = SV_OUTPUT;
    outcome->error =
        text_format(&outcome->arena, "cannot write %s: %s", job->record, strerror(errno));
}

static void note_comparison(const Run *run, Job *job, Outcome *outcome) {
    const NamedValues options = run->line->options;
    const bool is_unread = outcome->status == SV_INPUT;
    job->verdict = named_copy(lasting, outcome->facts);
    job->remedy = NULL;
    if (!is_unread && outcome->status != SV_DIFFERENT) return;
    if (named_switch(options, "update")) {
        outcome->error = accept_frames(job, !named_switch(options, "no-clobber"));
        outcome->status = outcome->error ? SV_OUTPUT : SV_OK;
        return;
    }
    job->remedy = accept_command(run->batch, run->line, job);
    if (run->batch->is_test)
        outcome->error = text_format(&outcome->arena, "%s; to %s, run: %s", outcome->error,
                                     is_unread ? "write it" : "accept it", job->remedy);
    else if (is_unread)
        outcome->error =
            text_format(&outcome->arena, "%s; --update writes the reference", outcome->error);
}

static void take_second_opinion(Run *run, Worker *worker, Duty *duty) {
    Job *job = duty->job;
    Outcome outcome = worker_collect(worker);
    const bool went_well = outcome.status == SV_OK;
    job->seconds += outcome.seconds;
    duty->comparing = !duty->comparing && went_well;
    if (duty->comparing) {
        begin_comparison(run, worker, duty);
    } else {
        if (went_well) {
            note_comparison(run, job, &outcome);
            PUSH(lasting, job->warnings,
                 text_format(lasting,
                             "it matches the reference on Mesa, but not on %s, which drew the "
                             "output; --update moves the reference over",
                             job->renderer));
        }
        end_job(run, job, went_well ? SV_OK : SV_DIFFERENT, went_well ? NULL : duty->first_verdict);
        scratch_close(duty->scratch);
        *duty = (Duty){0};
    }
    outcome_close(&outcome);
}

static void take_outcome(Run *run, Worker *worker, Duty *duty) {
    Job *job = duty->job;
    Outcome outcome = worker_collect(worker);
    job->seconds += outcome.seconds;
    EACH (warning, outcome.warnings) PUSH(lasting, job->warnings, text_copy(lasting, *warning));
    if (duty->comparing)
        note_comparison(run, job, &outcome);
    else
        note_render(run, job, &outcome);
    duty->comparing = !duty->comparing && job->reference && outcome.status == SV_OK;
    if (duty->comparing) {
        begin_comparison(run, worker, duty);
    } else if (outcome.status == SV_DIFFERENT && !run->batch->is_test &&
               wants_second_opinion(run->line->options, job->renderer) &&
               (duty->scratch = scratch_open())) {
        duty->first_verdict = text_copy(lasting, outcome.error);
        begin_on_mesa(run, worker, duty);
    } else {
        end_job(run, job, outcome.status, outcome.error);
        duty->job = NULL;
    }
    outcome_close(&outcome);
}

static void begin_job(Run *run, Worker *worker, Duty *duty, Job *job) {
    if (job->refusal) {
        end_job(run, job, job->refusal, job->reason_to_refuse);
        return;
    }
    job->is_up_to_date = record_holds(job, run->line->options);
    if (!job->is_up_to_date) {
        *duty = (Duty){.job = job};
        begin_render(run, worker, job);
        return;
    }
    EACH (output, job->outputs) PUSH(lasting, job->written, output->path);
    if (job->reference) {
        *duty = (Duty){job, .comparing = true};
        begin_comparison(run, worker, duty);
    } else {
        end_job(run, job, SV_OK, NULL);
    }
}

/* Returns false once the worker has nothing more to do. */
static bool keep_busy(Run *run, Worker *worker, Duty *duty) {
    while (!worker->busy) {
        if (duty->job) {
            (duty->scratch ? take_second_opinion : take_outcome)(run, worker, duty);
            continue;
        }
        if (run->begun == run->batch->jobs.count || stop_signal()) return false;
        begin_job(run, worker, duty, &run->batch->jobs.at[run->begun++]);
    }
    return true;
}

void batch_run(Batch *batch, const CommandLine *line, Worker *workers, int count) {
    Run run = {batch, line, text_format(lasting, "%d", MAX(line->threads / count, 1)), 0, 0};
    Duty *duties = NEW_ARRAY(lasting, Duty, count);
    const double began = clock_seconds();
    for (int reported = -1;;) {
        bool any_is_busy = false;
        for (int i = 0; i < count; i++) any_is_busy |= keep_busy(&run, &workers[i], &duties[i]);
        if (reported != run.ended) say_progress("batch", "jobs", run.ended, batch->jobs.count);
        reported = run.ended;
        if (!any_is_busy) break;
        workers_serve(workers, count, -1, 1);
    }
    batch->seconds += clock_seconds() - began;
}
