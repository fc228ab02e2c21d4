#include "batch/records.h"

#include "base/digest.h"
#include "support/files.h"

enum { MOST_RECORD_BYTES = 1 << 30 };

const char *record_path(const Job *job, NamedValues options) {
    if (!named_get(job->plan, "fingerprint", NULL) || !job->outputs.count) return NULL;
    EACH (output, job->outputs)
        if (same(output->path, "-") || (path_exists(output->path) && !path_is_file(output->path)))
            return NULL;
    const Claim *first = &job->outputs.at[0];
    const char *shard = replace_all(lasting, named_get(options, "shard", ""), "/", "of");
    return text_format(lasting, "%s.%s%s%s.made", path_folder(lasting, first_file_of(first)),
                       path_name(first->path), *shard ? "." : "", shard);
}

/* Contents, since a checkout or a restored cache gives every file a new time. */
static const char *heading(const Job *job, NamedValues options) {
    Arena scratch = {0};
    Builder digests = {0};
    char digest[DIGEST_SIZE];
    Log log;
    log_init(&log);
    EACH (output, job->outputs) {
        const Strings files = files_of(&scratch, output);
        EACH (file, files) {
            if (!digest_file(&log, *file, digest)) out_of_memory();
            append_format(&scratch, &digests, "%s\n", digest);
        }
    }
    if (!digest_text(&log, built(&digests), digest)) out_of_memory();
    log_destroy(&log);
    arena_free(&scratch);
    return text_format(lasting, "shadervid-made/1 job=%s outputs=%s strict=%d renderer=",
                       named_get(job->plan, "fingerprint", ""), digest,
                       named_switch(options, "strict"));
}

bool record_holds(Job *job, NamedValues options) {
    Builder text = {0};
    if (!job->record || !path_is_file(job->record) ||
        !read_file(lasting, job->record, MOST_RECORD_BYTES, &text))
        return false;
    const char *wanted = heading(job, options);
    if (!starts_with(built(&text), wanted)) return false;
    const char *renderer = text.at + strlen(wanted), *end = strchr(renderer, '\n');
    if (!end || (!end[1] && named_get(options, "depfile", NULL))) return false;
    job->renderer = text_slice(lasting, renderer, (size_t)(end - renderer));
    append(lasting, &job->rule, end + 1);
    return true;
}

bool record_write(const Job *job, NamedValues options) {
    Builder text = {0};
    append_format(lasting, &text, "%s%s\n%s", heading(job, options),
                  job->renderer ? job->renderer : "", built(&job->rule));
    return write_file(job->record, &text);
}
