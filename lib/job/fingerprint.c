#include "job/fingerprint.h"

#include "base/flags.h"
#include "job/identity.h"

#define DECISIVE_WHEN_RUNNING "device|pipeline|no-rewrites|no-optimise"

static bool is_decisive(const char *name) {
    const sv_option *option = flag_named(sv_option_at, name);
    if (!option) option = flag_opposite(sv_option_at, name);
    if (!option) return word_in(name, "shader|bind|case");
    return word_in(option->name, DECISIVE_WHEN_RUNNING) ||
           (word_in(option->group, "scene|output") && !same(option->name, "no-clobber"));
}

const char *job_fingerprint(sv_job *job) {
    if (same_caseless(job->scene->settings.date, "now")) return NULL;
    const JobName name = job_identity(job);
    Builder text = {0};
    append_format(&job->work, &text, "%s %s %s\n", SV_VERSION, name.hash, name.detail);
    EACH (argument, job->arguments)
        if (is_decisive(argument->name))
            append_format(&job->work, &text, "%s=%s\n", argument->name,
                          argument->value ? argument->value : "");
    char *hash = arena_alloc(&job->work, DIGEST_SIZE);
    require(job, digest_text(&job->log, text.at, hash));
    return hash;
}
