#include "batch/plan.h"

#include "batch/golden.h"
#include "batch/sweeps.h"
#include "console/console.h"
#include "support/files.h"
#include "support/listing.h"

#include <fnmatch.h>

typedef struct {
    Strings outputs, only;
    const char *reference, *difference; /* may be NULL */
    bool updates;
    const char *shard;     /* K, or NULL */
    const char *extension; /* of the default output under --expect */
    const char *results;   /* the folder of `test`, or NULL */
    const char *stills;    /* the folder for a gallery's own pictures, or NULL */
} Patterns;

/* What sets one of a shader's jobs apart. */
typedef struct {
    const char *name;   /* for {name} */
    const char *suffix; /* "@" and the case's name, or "" */
    NamedValues sweep;
} Variant;

#define STILL_FORMATS "png|jpg|jpeg|exr"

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

/* A shader called "c#" must not become a sequence, and a path has no way to escape that. */
static const char *without_frame_fields(const char *name) {
    char *plain = text_copy(lasting, name);
    for (char *at = plain; *at; at++)
        if (*at == '#' ||
            (*at == '%' && (at[1] == '%' || at[1 + strspn(at + 1, "0123456789")] == 'd')))
            *at = '_';
    return plain;
}

static NamedValues fields_for(const Patterns *patterns, const char *name, NamedValues sweep) {
    NamedValues fields = {0};
    named_add_all(lasting, &fields, sweep, "");
    named_add(lasting, &fields, "name", without_frame_fields(name));
    if (patterns->shard) named_add(lasting, &fields, "shard", patterns->shard);
    return fields;
}

/* ---- The files of a batch ---- */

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
    else
        named_add(lasting, &job->options, "output",
                  path_of_default_output(lasting, stem, shard, patterns->extension));
}

static void name_batch_files(Job *job, const Patterns *patterns, const char *stem) {
    if (patterns->updates) {
        named_add(lasting, &job->options, "output", job->reference);
        job->reference = NULL;
    } else if (!patterns->outputs.count) {
        name_default_output(job, patterns, stem);
    }
    if (job->reference) job->compared.path = choose_compared(job);
}

/* ---- The files of a test ---- */

static const char *reference_name(NamedValues options) {
    const char *format = named_get(options, "format", "png");
    const char *stem = named_get(options, "sheet", NULL)  ? "sheet"
                       : is_one_of(format, STILL_FORMATS) ? "%05d"
                                                          : "frames";
    return text_format(lasting, "%s.%s", stem, format);
}

static const char *in_folder(const char *folder, const char *name, bool is_pattern) {
    return path_join(lasting, is_pattern ? replace_all(lasting, folder, "%", "%%") : folder, name);
}

/* The output has the reference's own name, in a folder of the job's, so it can be copied over. */
static void name_test_files(Job *job, const Batch *batch, const Patterns *patterns,
                            const char *suffix) {
    const char *name = batch->reference_name;
    if (!job->reference)
        job->reference = in_folder(text_format(lasting, "%s%s", job->shader->golden, suffix), name,
                                   *name == '%');
    else if (!*path_name(job->reference) || path_is_folder(job->reference))
        job->reference = path_join(lasting, job->reference, name);
    name = path_name(job->reference);
    job->compared.path =
        in_folder(text_format(lasting, "%s%s%s", patterns->results, job->shader->name, suffix),
                  name, is_one_of(path_extension(name), STILL_FORMATS));
    named_add(lasting, &job->options, "output", job->compared.path);
}

/* ---- Jobs ---- */

static int expand_names(Job *job, const Patterns *patterns, const Variant *variant) {
    const char *own = text_format(lasting, "%s%s", job->shader->name, variant->suffix);
    const char *shared = text_format(lasting, "%s%s", variant->name, variant->suffix);
    const NamedValues fields = fields_for(patterns, own, variant->sweep);
    EACH (pattern, patterns->outputs) {
        const char *path = expand(*pattern, fields);
        if (!path) return SV_USAGE;
        named_add(lasting, &job->options, "output", path);
    }
    if (patterns->reference) {
        job->reference = expand(patterns->reference, fields_for(patterns, shared, variant->sweep));
        if (!job->reference) return SV_USAGE;
    }
    if (!patterns->difference || (patterns->updates && !patterns->results)) return SV_OK;
    job->difference = expand(patterns->difference, fields);
    return job->difference ? SV_OK : SV_USAGE;
}

static int plan_job(Job *job, const Batch *batch, const Patterns *patterns,
                    const Variant *variant) {
    Builder label = {0}, stem = {0}, suffix = {0};
    append_format(lasting, &label, "%s%s", job->shader->name, variant->suffix);
    append(lasting, &stem, without_frame_fields(job->shader->name));
    append(lasting, &suffix, variant->suffix);
    EACH (field, variant->sweep) {
        const char *uniform = text_format(lasting, "%s=%s", field->name, field->value);
        named_add(lasting, &job->options, "uniform", uniform);
        append_format(lasting, &label, " %s", uniform);
        append_format(lasting, &stem, "-%s", field->value);
        append_format(lasting, &suffix, "@%s", uniform);
    }
    job->label = label.at;
    if (expand_names(job, patterns, variant) != SV_OK) return SV_USAGE;
    if (batch->is_test)
        name_test_files(job, batch, patterns, suffix.at);
    else
        name_batch_files(job, patterns, stem.at);
    if (job->reference && strlen(job->reference) > PATH_MAX / 2)
        return say_error(SV_USAGE, "the name %.40s... is too long", job->reference);
    if (job->reference && patterns->stills)
        job->stills =
            text_format(lasting, "%s%s%s/", patterns->stills, job->shader->name, suffix.at);
    return SV_OK;
}

static bool is_wanted(const Patterns *patterns, const char *label) {
    EACH (glob, patterns->only)
        if (!fnmatch(*glob, label, 0)) return true;
    return !patterns->only.count;
}

typedef struct {
    const Patterns *patterns;
    NamedValues sweep;
} Lookup;

static bool has_reference(const char *name, const void *context) {
    const Lookup *lookup = context;
    const NamedValues fields = fields_for(lookup->patterns, name, lookup->sweep);
    const char *path = lookup->patterns->reference;
    EACH (field, fields)
        path = replace_all(lasting, path, text_format(lasting, "{%s}", field->name), field->value);
    return path_exists(path) || sequence_members(path).count;
}

static int plan_shader(Batch *batch, Shader *shader, const Patterns *patterns,
                       const Sweeps *sweeps) {
    const bool is_named = patterns->reference && strstr(patterns->reference, "{name}");
    Variant variant = {.name = shader->name};
    if (is_named)
        variant.name =
            golden_name(shader, has_reference, &(Lookup){patterns, sweeps_values(sweeps, 0)});
    for (int i = 0; i < MAX(shader->cases.count, 1) * sweeps->combinations; i++) {
        const int index = i / sweeps->combinations;
        const char *name = shader->cases.count ? shader->cases.at[index] : "1";
        /* A first case keeps its references when a second is added. */
        variant.suffix = same(name, "1") ? "" : text_format(lasting, "@%s", name);
        variant.sweep = sweeps_values(sweeps, i % sweeps->combinations);
        Job job = {.shader = shader,
                   .refusal = shader->reason_to_refuse ? SV_INPUT : SV_OK,
                   .reason_to_refuse = shader->reason_to_refuse};
        if (batch->is_test)
            named_add(lasting, &job.options, "case", text_format(lasting, "%d", index + 1));
        if (plan_job(&job, batch, patterns, &variant) != SV_OK) return SV_USAGE;
        if (is_wanted(patterns, job.label))
            PUSH(lasting, batch->jobs, job);
        else
            shader->is_narrowed = true;
    }
    return SV_OK;
}

static int check_patterns(const Patterns *patterns, NamedValues options) {
    const bool compares = patterns->reference || patterns->results;
    if (!compares && (patterns->updates || patterns->difference))
        return say_error(SV_USAGE, "--%s needs --expect, such as --expect 'golden/{name}.png'",
                         patterns->updates ? "update" : "diff");
    if (compares && is_one_of(patterns->extension, "null") &&
        (patterns->updates || patterns->results || !patterns->outputs.count))
        return say_error(SV_USAGE, "--expect needs an output to compare, and --format null makes "
                                   "none; add -o, or leave that out");
    if (patterns->reference && named_get(options, "golden", NULL))
        return say_error(SV_USAGE, "--golden and --expect both place the references; give one");
    if (strings_have(patterns->outputs, "-") ||
        (patterns->updates && same(patterns->reference, "-")))
        return say_error(SV_USAGE, "jobs cannot share standard output; give -o 'out/{name}.mp4'");
    return SV_OK;
}

int batch_plan(Batch *batch, const CommandLine *line) {
    const NamedValues options = line->options;
    const Strings shard = text_split(lasting, named_get(options, "shard", ""), '/');
    const Patterns patterns = {.outputs = named_list(lasting, options, "output"),
                               .only = named_list(lasting, options, "only"),
                               .reference = named_get(options, "expect", NULL),
                               .difference = named_get(options, "diff", NULL),
                               .updates = named_switch(options, "update"),
                               .shard = shard.count == 2 ? shard.at[0] : NULL,
                               .extension = compared_extension(options),
                               .results = batch->results,
                               .stills = batch->stills};
    Sweeps sweeps;
    if (sweeps_read(&sweeps, options) != SV_OK || check_patterns(&patterns, options) != SV_OK)
        return SV_USAGE;
    if (batch->is_test) {
        batch->reference_name = reference_name(options);
        if (!patterns.reference) {
            golden_locate(batch, line);
            golden_rename(batch);
        }
    }
    EACH (shader, batch->shaders)
        if (!shader->reason_to_skip && plan_shader(batch, shader, &patterns, &sweeps) != SV_OK)
            return SV_USAGE;
    if (batch->jobs.count) return SV_OK;
    return say_error(SV_INPUT,
                     "--only '%s' matches no job's name; those are as in the closing table",
                     named_get(options, "only", ""));
}
