#include "batch/plan.h"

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
    const char *path; /* canonical */
    const char *as_given;
    const Job *job;
} Claim;

static const char *default_extension(NamedValues options) {
    const char *chosen = named_get(options, "format", NULL);
    const char *reference = path_extension(named_get(options, "expect", ""));
    if (chosen) return chosen;
    if (*reference) return reference;
    if (named_get(options, "time", NULL) || named_get(options, "sheet", NULL)) return "png";
    return named_switch(options, "alpha") ? "mov" : "mp4";
}

static void add_default_output(Patterns *patterns, NamedValues options, const Sweeps *sweeps) {
    const char *extension = default_extension(options);
    if (patterns->outputs.count || patterns->updates || is_one_of(extension, "null")) return;
    Builder pattern = {0};
    append(lasting, &pattern, "{name}");
    EACH (sweep, sweeps->list) append_format(lasting, &pattern, "-{%s}", sweep->uniform);
    append_format(lasting, &pattern, ".%s", extension);
    PUSH(lasting, patterns->outputs, pattern.at);
}

/* Returns NULL, having said why, if the pattern has a field that `fields` lacks. */
static const char *expand(const char *pattern, NamedValues fields) {
    Builder path = {0};
    const char *at = pattern;
    for (const char *open, *close; (open = strchr(at, '{')) && (close = strchr(open, '}'));
         at = close + 1) {
        const char *field = text_format(lasting, "%.*s", (int)(close - open - 1), open + 1);
        const char *value = named_get(fields, field, NULL);
        if (!value) {
            say_error(SV_USAGE,
                      "'%s' has the unknown field {%s}; use {name}, {shard} with --shard, "
                      "or a uniform of --vary",
                      pattern, field);
            return NULL;
        }
        append_bytes(lasting, &path, at, (size_t)(open - at));
        append(lasting, &path, value);
    }
    append(lasting, &path, at);
    return path.at;
}

/* Of several outputs, the one in the reference's format is compared with it. */
static const char *choose_compared(const Job *job) {
    const char *chosen = NULL;
    for (int i = job->options.count; i-- > 0;) {
        const NamedValue *option = &job->options.at[i];
        if (same(option->name, "output") &&
            (!chosen || same(path_extension(option->value), path_extension(job->reference))))
            chosen = option->value;
    }
    return chosen;
}

static int name_files(Job *job, const Patterns *patterns, NamedValues fields) {
    for (int i = 0; i < patterns->outputs.count; i++) {
        const char *path = expand(patterns->outputs.at[i], fields);
        if (!path) return SV_USAGE;
        named_add(lasting, &job->options, "output", path);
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
static const char *without_frame_fields(const char *name) {
    char *plain = text_copy(lasting, name);
    for (char *at = plain; *at; at++)
        if (*at == '#' ||
            (*at == '%' && (at[1] == '%' || at[1 + strspn(at + 1, "0123456789")] == 'd')))
            *at = '_';
    return plain;
}

/* `fields` starts as the sweep's values. */
static int plan_job(Job *job, const Patterns *patterns, NamedValues fields) {
    Builder label = {0};
    append(lasting, &label, job->shader->name);
    EACH (field, fields) {
        const char *uniform = text_format(lasting, "%s=%s", field->name, field->value);
        named_add(lasting, &job->options, "uniform", uniform);
        append_format(lasting, &label, " %s", uniform);
    }
    job->label = label.at;
    const char *name = without_frame_fields(job->shader->name);
    named_add(lasting, &fields, "name", name);
    if (patterns->shard) named_add(lasting, &fields, "shard", patterns->shard);
    return name_files(job, patterns, fields);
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

static Claim claim(const Job *job, const char *path) {
    return (Claim){path_resolve(lasting, path), path, job};
}

static int refuse_collisions(const Batch *batch) {
    LIST(Claim) claims = {0};
    EACH (job, batch->jobs) {
        EACH (option, job->options)
            if (same(option->name, "output")) PUSH(lasting, claims, claim(job, option->value));
        if (job->difference) PUSH(lasting, claims, claim(job, job->difference));
    }
    if (!claims.count) return SV_OK;
    qsort(claims.at, (size_t)claims.count, sizeof(Claim), by_path);
    for (int i = 1; i < claims.count; i++)
        if (same(claims.at[i - 1].path, claims.at[i].path))
            return refuse_collision(&claims.at[i - 1], &claims.at[i]);
    /* A reference that is also an output would be replaced, and then match itself. */
    EACH (job, batch->jobs) {
        if (!job->reference) continue;
        const Claim key = claim(job, job->reference);
        if (bsearch(&key, claims.at, (size_t)claims.count, sizeof(Claim), by_path))
            return refuse_collision(&key, &key);
    }
    return SV_OK;
}

static int plan_jobs(Batch *batch, const Patterns *patterns, const Sweeps *sweeps) {
    if (strings_have(patterns->outputs, "-"))
        return say_error(SV_USAGE, "jobs cannot share standard output; give -o 'out/{name}.mp4'");
    EACH (shader, batch->shaders)
        for (int step = 0; step < sweeps->combinations && !shader->reason_to_skip; step++) {
            Job job = {.shader = shader};
            const int status = plan_job(&job, patterns, sweeps_values(sweeps, step));
            if (status != SV_OK) return status;
            PUSH(lasting, batch->jobs, job);
        }
    return refuse_collisions(batch);
}

int batch_plan(Batch *batch, const CommandLine *line) {
    const NamedValues options = line->options;
    const Strings shard = text_split(lasting, named_get(options, "shard", ""), '/');
    Patterns patterns = {named_list(lasting, options, "output"), named_get(options, "expect", NULL),
                         named_get(options, "diff", NULL), named_switch(options, "update"),
                         shard.count == 2 ? shard.at[0] : NULL};
    Sweeps sweeps;
    int status = sweeps_read(&sweeps, options);
    if (status == SV_OK && !patterns.reference && (patterns.updates || patterns.difference))
        status = say_error(SV_USAGE, "--%s needs --expect, such as --expect 'golden/{name}.png'",
                           patterns.updates ? "update" : "diff");
    if (status == SV_OK) {
        add_default_output(&patterns, options, &sweeps);
        if (patterns.updates) PUSH(lasting, patterns.outputs, patterns.reference);
        status = plan_jobs(batch, &patterns, &sweeps);
    }
    return status;
}
