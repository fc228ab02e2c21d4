#include "batch/forecast.h"

#include "batch/records.h"
#include "console/console.h"
#include "process/signals.h"
#include "support/files.h"

#define KEPT_FILE "%s exists, and --no-clobber keeps it; choose another name"

static void begin_plan(Worker *worker, const Batch *batch, const CommandLine *line,
                       const Job *job) {
    /* Under --strict a warning would end it before all of its files are known. */
    Task task = task_from(line, ACTION_PLAN, "output|depfile|diff|strict");
    task.listener = NULL;
    named_add_all(&task.arena, &task.options, job->options, "");
    task_set(&task, "shader", job->shader->path);
    if (job->reference && !batch->is_test) task_set(&task, "input", job->reference);
    worker_begin(worker, &task);
}

static Claim lasting_claim(const Job *job, const char *path, FrameList frames, bool is_written) {
    Claim kept = {text_copy(lasting, path), .is_written = is_written, .owner = job};
    EACH (run, frames) PUSH(lasting, kept.frames, *run);
    return kept;
}

static void claim(Job *job, const char *path, FrameList frames, bool is_written) {
    PUSH(lasting, job->files, lasting_claim(job, path, frames, is_written));
}

/* The library has the outputs in the order of their options, and folders as patterns. */
static void note_outputs(Job *job, const Outcome *outcome) {
    const Strings names = named_list(lasting, job->options, "output");
    EACH (each, outcome->claims) {
        const int index = job->outputs.count;
        if (!each->is_written || index == named_integer(job->plan, "outputs")) continue;
        PUSH(lasting, job->outputs, lasting_claim(job, each->path, each->frames, true));
        if (index < names.count && names.at[index] == job->compared.path)
            job->compared = job->outputs.at[index];
    }
}

/* A test reads only the frames that it draws. Where nobody named them, they may be a stranger's
 * links. */
static void claim_references(Job *job, NamedValues options) {
    const Claim references = {job->reference, .frames = job->compared.frames};
    claim(job, references.path, references.frames, named_switch(options, "update"));
    const char *confine = named_get(options, "confine", NULL);
    if (!confine || named_get(options, "golden", NULL) || named_get(options, "expect", NULL))
        return;
    const Strings files = files_of(lasting, &references);
    EACH (file, files) {
        if (starts_with(path_resolve(lasting, *file), with_slash(path_resolve(lasting, confine))))
            continue;
        job->refusal = SV_INPUT;
        job->reason_to_refuse = text_format(
            lasting, "%s lies outside the --confine folder; --golden may name any folder", *file);
    }
}

static void note_plan(Job *job, const Batch *batch, NamedValues options, const Outcome *outcome) {
    job->plan = named_copy(lasting, outcome->facts);
    job->idle = named_get(job->plan, "idle", "");
    note_outputs(job, outcome);
    if (batch->is_test) claim_references(job, options);
    job->record = record_path(job, options);
    if (job->record) claim(job, job->record, (FrameList){0}, true);
    const Strings stills = text_split(lasting, "got.png|expected.png|difference.png", '|');
    EACH (name, stills)
        if (job->stills) claim(job, path_join(lasting, job->stills, *name), (FrameList){0}, true);
}

/* A job that cannot be planned writes nothing, but a slip in the names is still worth refusing. */
static void note_failure(Job *job, const Outcome *outcome) {
    job->refusal = outcome->status;
    job->reason_to_refuse = text_copy(lasting, outcome->error);
    job->seconds = outcome->seconds;
    EACH (warning, outcome->warnings) PUSH(lasting, job->warnings, text_copy(lasting, *warning));
    EACH (option, job->options)
        if (same(option->name, "output") && *path_name(option->value))
            claim(job, option->value, (FrameList){0}, true);
}

static void take_plan(Worker *worker, const Batch *batch, const CommandLine *line, Job *job) {
    Outcome outcome = worker_collect(worker);
    /* Only the null format goes to stdout here, and any number of jobs may share that. */
    EACH (each, outcome.claims)
        if (!each->is_written || !word_in(each->path, "-|/dev/stdout"))
            claim(job, each->path, each->frames, each->is_written);
    if (outcome.status == SV_OK) note_plan(job, batch, line->options, &outcome);
    if (job->difference) claim(job, job->difference, (FrameList){0}, true);
    if (outcome.status != SV_OK) {
        note_failure(job, &outcome);
    } else if (job->difference && named_switch(line->options, "no-clobber") &&
               path_is_file(job->difference)) {
        job->refusal = SV_OUTPUT;
        job->reason_to_refuse = text_format(lasting, KEPT_FILE, job->difference);
    }
    outcome_close(&outcome);
}

static void plan_all(Batch *batch, const CommandLine *line, Worker *workers, int count) {
    Job **duties = NEW_ARRAY(lasting, Job *, count);
    for (int begun = 0, busy = 1; busy;) {
        busy = 0;
        for (int i = 0; i < count; i++) {
            while (!workers[i].busy) {
                if (duties[i]) take_plan(&workers[i], batch, line, duties[i]);
                duties[i] = NULL;
                if (begun == batch->jobs.count || stop_signal()) break;
                Job *job = &batch->jobs.at[begun++];
                if (!job->refusal) begin_plan(&workers[i], batch, line, duties[i] = job);
            }
            busy += workers[i].busy;
        }
        if (busy) workers_serve(workers, count, -1, 1);
    }
}

static Strings report_paths(NamedValues options) {
    Strings paths = named_list(lasting, options, "report");
    const char *depfile = named_get(options, "depfile", NULL);
    if (depfile) PUSH(lasting, paths, depfile);
    return paths;
}

static Claims all_claims(const Batch *batch, Strings reports) {
    Claims claims = {0};
    EACH (job, batch->jobs)
        EACH (each, job->files) PUSH(lasting, claims, *each);
    /* The last run's report may lie among the shaders, where it is passed over. */
    EACH (shader, batch->shaders)
        if (!shader->reason_to_skip || !is_one_of(path_extension(shader->path), "json"))
            PUSH(lasting, claims, (Claim){.path = shader->path});
    EACH (path, reports) PUSH(lasting, claims, (Claim){*path, .is_written = true});
    return claims;
}

static int refuse_clash(Clash clash) {
    const Job *first = clash.other->owner, *second = clash.writer->owner;
    const bool is_read = !clash.other->is_written;
    if (first == second && (!is_read || (first && same(clash.other->path, first->reference))))
        return say_error(SV_USAGE,
                         "%s is named twice; give -o, --expect, --diff, --depfile and --report "
                         "different names",
                         clash.path);
    if (is_read && second && first != second)
        return say_error(SV_USAGE,
                         "%s is an input%s%s, so it cannot be an output of %s; choose another name",
                         clash.path, first ? " of " : "", first ? first->shader->path : "",
                         second->shader->path);
    if (is_read)
        return say_error(SV_USAGE, "%s is an input, so it cannot be an output; choose another name",
                         clash.writer->frames.count ? clash.path : clash.writer->path);
    if (!first || !second)
        return say_error(SV_USAGE,
                         "%s is an output of %s, so no report can go there; choose another name",
                         clash.path, (first ? first : second)->shader->path);
    const bool is_sweep = first->shader == second->shader;
    return say_error(SV_USAGE, "%s and %s would both write %s; %s",
                     is_sweep ? first->label : first->shader->path,
                     is_sweep ? second->label : second->shader->path, clash.path,
                     is_sweep ? "put the uniform's name, in braces, in the pattern"
                     : same(first->label, second->label) ? "rename one, or --exclude it"
                                                         : "put {name} in the pattern");
}

/* Those that would harm nothing, if the batch had no other. */
static void spare_reports(Batch *batch, NamedValues options) {
    const Strings reports = named_list(lasting, options, "report");
    EACH (path, reports)
        if (!claims_clash(lasting, all_claims(batch, (Strings){path, 1, 1})).path &&
            !(named_switch(options, "no-clobber") && path_exists(*path)))
            PUSH(lasting, batch->spared_reports, *path);
}

static void excuse_shared_options(Batch *batch, NamedValues options) {
    EACH (option, options) {
        const char *name = same(option->name, "define")
                               ? text_format(lasting, "define %s", option->value)
                               : option->name;
        if (strings_have(batch->excused, name)) continue;
        bool takes_effect = false;
        EACH (job, batch->jobs) takes_effect |= job->idle && !word_in(name, job->idle);
        if (takes_effect) PUSH(lasting, batch->excused, name);
    }
}

int batch_forecast(Batch *batch, const CommandLine *line, Worker *workers, int count) {
    const double began = clock_seconds();
    plan_all(batch, line, workers, count);
    batch->seconds = clock_seconds() - began;
    if (stop_signal()) return say_stopped();
    excuse_shared_options(batch, line->options);
    const Strings reports = report_paths(line->options);
    const Clash clash = claims_clash(lasting, all_claims(batch, reports));
    if (clash.path && !clash.other->is_written) spare_reports(batch, line->options);
    if (clash.path) return refuse_clash(clash);
    EACH (path, reports)
        if (named_switch(line->options, "no-clobber") && path_is_file(*path))
            return say_error(SV_OUTPUT, KEPT_FILE, *path);
    return SV_OK;
}
