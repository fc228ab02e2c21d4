#include "batch/plan.h"

#include "batch/sweeps.h"
#include "console/console.h"
#include "support/files.h"

typedef struct {
    Strings outputs;
    const char *reference, *difference; /* may be NULL */
    bool updates;
    const char *shard;     /* K, or NULL */
    const char *extension; /* of the default output under --expect */
} Patterns;

static const char *compared_extension(NamedValues options) {
    const char *reference = path_extension(named_get(options, "expect", ""));
    const bool is_still = named_get(options, "time", NULL) || named_get(options, "sheet", NULL);
    const char *usual = is_still ? "png" : named_switch(options, "alpha") ? "mov" : "mp4";
    return named_get(options, "format", *reference ? reference : usual);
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

/* The library names the default output, since a pragma may choose its format. Under --expect the
 * reference does, and the name must be known for the comparison. */
static void name_default_output(Job *job, const Patterns *patterns, const char *stem) {
    const int shard = patterns->shard ? (int)strtol(patterns->shard, NULL, 10) : 0;
    if (!patterns->reference)
        named_add(lasting, &job->options, "stem", stem);
    else if (!is_one_of(patterns->extension, "null"))
        named_add(lasting, &job->options, "output",
                  path_of_default_output(lasting, stem, shard, patterns->extension));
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
    const char *name = without_frame_fields(job->shader->name);
    Builder label = {0}, stem = {0};
    append(lasting, &label, job->shader->name);
    append(lasting, &stem, name);
    EACH (field, fields) {
        const char *uniform = text_format(lasting, "%s=%s", field->name, field->value);
        named_add(lasting, &job->options, "uniform", uniform);
        append_format(lasting, &label, " %s", uniform);
        append_format(lasting, &stem, "-%s", field->value);
    }
    job->label = label.at;
    if (!patterns->outputs.count) name_default_output(job, patterns, stem.at);
    named_add(lasting, &fields, "name", name);
    if (patterns->shard) named_add(lasting, &fields, "shard", patterns->shard);
    return name_files(job, patterns, fields);
}

static int plan_jobs(Batch *batch, const Patterns *patterns, const Sweeps *sweeps) {
    if (strings_have(patterns->outputs, "-"))
        return say_error(SV_USAGE, "jobs cannot share standard output; give -o 'out/{name}.mp4'");
    EACH (shader, batch->shaders)
        for (int step = 0; step < sweeps->combinations && !shader->reason_to_skip; step++) {
            Job job = {.shader = shader,
                       .refusal = shader->reason_to_refuse ? SV_INPUT : SV_OK,
                       .reason_to_refuse = shader->reason_to_refuse};
            const int status = plan_job(&job, patterns, sweeps_values(sweeps, step));
            if (status != SV_OK) return status;
            PUSH(lasting, batch->jobs, job);
        }
    return SV_OK;
}

int batch_plan(Batch *batch, const CommandLine *line) {
    const NamedValues options = line->options;
    const Strings shard = text_split(lasting, named_get(options, "shard", ""), '/');
    Patterns patterns = {named_list(lasting, options, "output"), named_get(options, "expect", NULL),
                         named_get(options, "diff", NULL),       named_switch(options, "update"),
                         shard.count == 2 ? shard.at[0] : NULL,  compared_extension(options)};
    Sweeps sweeps;
    int status = sweeps_read(&sweeps, options);
    if (status == SV_OK && !patterns.reference && (patterns.updates || patterns.difference))
        status = say_error(SV_USAGE, "--%s needs --expect, such as --expect 'golden/{name}.png'",
                           patterns.updates ? "update" : "diff");
    if (status == SV_OK) {
        if (patterns.updates) PUSH(lasting, patterns.outputs, patterns.reference);
        status = plan_jobs(batch, &patterns, &sweeps);
    }
    return status;
}
