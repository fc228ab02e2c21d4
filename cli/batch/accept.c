#include "batch/accept.h"

#include "support/files.h"

#include <errno.h>

enum { MOST_REFERENCE_BYTES = 1 << 30 };

/* These are about one run, and would undo or narrow the next. */
#define NOT_REPEATED \
    "update|only|prune|report|diff|depfile|changed|no-clobber|progress|diagnostics|quiet|verbose"

static void append_word(Builder *command, const char *word) {
    bool is_plain = *word;
    for (const char *at = word; *at; at++)
        is_plain &= is_letter(*at) || is_digit(*at) || strchr("-+=@%:,./", *at);
    append_format(lasting, command, is_plain ? " %s" : " '%s'",
                  replace_all(lasting, word, "'", "'\\''"));
}

static void append_options(Builder *command, const Batch *batch, NamedValues options) {
    EACH (given, options) {
        const sv_option *option = option_for(given->name);
        if (word_in(option->name, NOT_REPEATED) ||
            (!batch->is_test && same(option->group, "compare")))
            continue;
        const bool is_joined = given->value && (!option->value || !same(option->name, given->name));
        append_word(command, text_format(lasting, "--%s%s%s", given->name, is_joined ? "=" : "",
                                         is_joined ? given->value : ""));
        if (given->value && !is_joined) append_word(command, given->value);
    }
}

const char *accept_command(const Batch *batch, const CommandLine *line, const Job *job) {
    Builder command = {0};
    append(lasting, &command, batch->is_test ? "shadervid test" : "shadervid batch");
    EACH (file, line->files)
        if (!batch->is_test || line->files.count > 1 || strcmp(*file, ".") != 0)
            append_word(&command, **file == '-' ? path_join(lasting, ".", *file) : *file);
    append_options(&command, batch, line->options);
    append(lasting, &command, " --update");
    Strings only = {0};
    if (job) PUSH(lasting, only, with_backslashes(job->label, "*?[\\"));
    if (!job) only = named_list(lasting, line->options, "only");
    EACH (glob, only) {
        append(lasting, &command, " --only");
        append_word(&command, *glob);
    }
    return command.at;
}

static const char *copy_over(const char *from, const char *to, bool may_replace) {
    if (!may_replace && path_exists(to))
        return text_format(lasting, "%s exists, and --no-clobber keeps it", to);
    Arena scratch = {0};
    Builder bytes = {0};
    const bool is_copied =
        read_file(&scratch, from, MOST_REFERENCE_BYTES, &bytes) && write_file(to, &bytes);
    const char *reason = strerror(errno);
    arena_free(&scratch);
    return is_copied ? NULL : text_format(lasting, "cannot copy %s to %s: %s", from, to, reason);
}

const char *accept_frames(Job *job, bool may_replace) {
    const FrameList frames = job->compared.frames;
    const FrameList passed = frames_of_text(lasting, named_get(job->verdict, "passed", ""));
    const Strings sources = files_of(lasting, &job->compared);
    const Strings targets = files_of(lasting, &(Claim){job->reference, .frames = frames});
    for (int i = 0; i < sources.count; i++) {
        if (frames.count && frames_include(passed, frames_at(frames, i))) continue;
        const char *problem = copy_over(sources.at[i], targets.at[i], may_replace);
        if (problem) return problem;
        PUSH(lasting, job->updated, targets.at[i]);
    }
    return NULL;
}
