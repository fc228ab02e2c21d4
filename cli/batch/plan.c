/* Turns shaders, sweeps and name patterns into jobs. */
#include "batch/jobs.h"
#include "batch/sweeps.h"
#include "console/console.h"
#include "support/files.h"

typedef struct {
    Strings outputs;
    const char *reference, *difference; /* may be NULL */
    bool updates;
    const char *shard; /* K, or NULL */
} Patterns;

typedef struct {
    char *path; /* canonical */
    const char *as_given;
    const Job *job;
} Claim;

static const char *default_extension(const Settings *settings) {
    const char *chosen = settings_get(settings, "format", NULL);
    const char *reference = extension_of(settings_get(settings, "expect", ""));
    if (chosen) return chosen;
    if (*reference) return reference;
    if (settings_get(settings, "time", NULL) || settings_get(settings, "sheet", NULL)) return "png";
    return settings_switch(settings, "alpha") ? "mov" : "mp4";
}

static void add_default_output(Patterns *patterns, const Settings *settings, const Sweeps *sweeps) {
    const char *extension = default_extension(settings);
    if (patterns->outputs.count || patterns->updates || is_one_of(extension, "null")) return;
    Buffer pattern = {0};
    append(&pattern, "{name}");
    for (size_t i = 0; i < sweeps->count; i++)
        append_format(&pattern, "-{%s}", sweeps->at[i].uniform);
    append_format(&pattern, ".%s", extension);
    strings_add(&patterns->outputs, pattern.at);
    buffer_free(&pattern);
}

/* Returns NULL, having said why, if the pattern has a field that `fields` lacks. */
static char *expand(const char *pattern, const Settings *fields) {
    Buffer path = {0};
    const char *at = pattern;
    for (const char *open, *close; (open = strchr(at, '{')) && (close = strchr(open, '}'));
         at = close + 1) {
        char *field = format("%.*s", (int)(close - open - 1), open + 1);
        const char *value = settings_get(fields, field, NULL);
        if (!value)
            say_error(SV_USAGE,
                      "'%s' has the unknown field {%s}; use {name}, {shard} with --shard, "
                      "or a uniform of --vary",
                      pattern, field);
        free(field);
        if (!value) {
            buffer_free(&path);
            return NULL;
        }
        append_bytes(&path, at, (size_t)(open - at));
        append(&path, value);
    }
    append(&path, at);
    return path.at;
}

/* Of several outputs, the one in the reference's format is compared with it. */
static char *choose_compared(const Job *job) {
    const char *chosen = NULL;
    for (size_t i = job->settings.count; i-- > 0;) {
        const Setting *setting = &job->settings.at[i];
        if (same(setting->name, "output") &&
            (!chosen || same(extension_of(setting->value), extension_of(job->reference))))
            chosen = setting->value;
    }
    return chosen ? copy(chosen) : NULL;
}

static int name_files(Job *job, const Patterns *patterns, const Settings *fields) {
    for (size_t i = 0; i < patterns->outputs.count; i++) {
        char *path = expand(patterns->outputs.at[i], fields);
        if (!path) return SV_USAGE;
        settings_add(&job->settings, "output", path);
        free(path);
    }
    if (!patterns->reference || patterns->updates) return SV_OK;
    job->reference = expand(patterns->reference, fields);
    if (!job->reference) return SV_USAGE;
    job->compared = choose_compared(job);
    if (!job->compared) return say_error(SV_USAGE, "--expect needs an output to compare; add -o");
    if (!patterns->difference) return SV_OK;
    job->difference = expand(patterns->difference, fields);
    return job->difference ? SV_OK : SV_USAGE;
}

/* A shader called "c#" must not become a sequence, and a path has no way to escape that. */
static char *without_frame_fields(const char *name) {
    char *plain = copy(name);
    for (char *at = plain; *at; at++)
        if (*at == '#' ||
            (*at == '%' && (at[1] == '%' || at[1 + strspn(at + 1, "0123456789")] == 'd')))
            *at = '_';
    return plain;
}

/* Frees `fields`, which starts as the sweep's values. */
static int plan_job(Job *job, const Patterns *patterns, Settings *fields) {
    Buffer label = {0};
    append(&label, job->shader->name);
    for (size_t i = 0; i < fields->count; i++) {
        char *uniform = format("%s=%s", fields->at[i].name, fields->at[i].value);
        settings_add(&job->settings, "uniform", uniform);
        append_format(&label, " %s", uniform);
        free(uniform);
    }
    job->label = label.at;
    char *name = without_frame_fields(job->shader->name);
    settings_add(fields, "name", name);
    free(name);
    if (patterns->shard) settings_add(fields, "shard", patterns->shard);
    const int status = name_files(job, patterns, fields);
    settings_free(fields);
    return status;
}

static int by_path(const void *a, const void *b) {
    const Claim *first = a, *second = b;
    const int order = strcmp(first->path, second->path);
    return order ? order : (first->job > second->job) - (first->job < second->job);
}

static int refuse_collision(const Claim *first, const Claim *second) {
    if (first->job == second->job)
        return say_error(SV_USAGE,
                         "%s is named twice; give -o, --expect and --diff different names",
                         first->as_given);
    const bool is_sweep = first->job->shader == second->job->shader;
    return say_error(SV_USAGE, "%s and %s would both write %s; %s",
                     is_sweep ? first->job->label : first->job->shader->path,
                     is_sweep ? second->job->label : second->job->shader->path, first->as_given,
                     is_sweep ? "put the uniform's name, in braces, in the pattern"
                     : same(first->job->label, second->job->label) ? "rename one, or --exclude it"
                                                                   : "put {name} in the pattern");
}

static int refuse_collisions(const Batch *batch, size_t files_each) {
    Claim *claims = allocate(batch->count * files_each, sizeof *claims);
    size_t count = 0;
    int status = SV_OK;
    for (const Job *job = batch->jobs; job < batch->jobs + batch->count; job++) {
        for (size_t i = 0; i < job->settings.count; i++) {
            const char *path = job->settings.at[i].value;
            if (same(job->settings.at[i].name, "output"))
                claims[count++] = (Claim){canonical_path(path), path, job};
        }
        if (job->difference)
            claims[count++] = (Claim){canonical_path(job->difference), job->difference, job};
    }
    qsort(claims, count, sizeof *claims, by_path);
    for (size_t i = 1; i < count && status == SV_OK; i++)
        if (same(claims[i - 1].path, claims[i].path))
            status = refuse_collision(&claims[i - 1], &claims[i]);
    /* A reference that is also an output would be replaced, and then match itself. */
    for (const Job *job = batch->jobs; job < batch->jobs + batch->count && status == SV_OK; job++) {
        if (!job->reference) continue;
        const Claim key = {canonical_path(job->reference), job->reference, job};
        if (bsearch(&key, claims, count, sizeof *claims, by_path))
            status = refuse_collision(&key, &key);
        free(key.path);
    }
    for (size_t i = 0; i < count; i++) free(claims[i].path);
    free(claims);
    return status;
}

static int plan_jobs(Batch *batch, const Patterns *patterns, const Sweeps *sweeps) {
    if (strings_have(&patterns->outputs, "-"))
        return say_error(SV_USAGE, "jobs cannot share standard output; give -o 'out/{name}.mp4'");
    for (size_t i = 0; i < batch->shaders.count; i++) {
        const Shader *shader = &batch->shaders.at[i];
        for (size_t step = 0; step < sweeps->combinations && !shader->reason_to_skip; step++) {
            batch->jobs = grow(batch->jobs, batch->count, sizeof *batch->jobs);
            Job *job = &batch->jobs[batch->count++];
            *job = (Job){.shader = shader};
            Settings fields = sweeps_values(sweeps, step);
            const int status = plan_job(job, patterns, &fields);
            if (status != SV_OK) return status;
        }
    }
    return refuse_collisions(batch, patterns->outputs.count + 1);
}

int batch_plan(Batch *batch, const CommandLine *arguments) {
    const Settings *settings = &arguments->settings;
    Strings shard = strings_split(settings_get(settings, "shard", ""), '/');
    Patterns patterns = {settings_list(settings, "output"), settings_get(settings, "expect", NULL),
                         settings_get(settings, "diff", NULL), settings_switch(settings, "update"),
                         shard.count == 2 ? shard.at[0] : NULL};
    Sweeps sweeps;
    int status = sweeps_read(&sweeps, settings);
    if (status == SV_OK && !patterns.reference && (patterns.updates || patterns.difference))
        status = say_error(SV_USAGE, "--%s needs --expect, such as --expect 'golden/{name}.png'",
                           patterns.updates ? "update" : "diff");
    if (status == SV_OK) {
        add_default_output(&patterns, settings, &sweeps);
        if (patterns.updates) strings_add(&patterns.outputs, patterns.reference);
        status = plan_jobs(batch, &patterns, &sweeps);
    }
    sweeps_free(&sweeps);
    strings_free(&patterns.outputs);
    strings_free(&shard);
    return status;
}
