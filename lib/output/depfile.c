#include "output/depfile.h"

#include "base/text.h"

static void append_escaped(Arena *arena, Builder *rule, const char *path) {
    if (strchr(path, '\n'))
        reject(arena, SV_USAGE, "--depfile: make cannot read a name with a line break: %s", path);
    for (; *path; path++) {
        if (strchr(" \t#:", *path)) append(arena, rule, "\\");
        if (*path == '$') append(arena, rule, "$");
        append_bytes(arena, rule, path, 1);
    }
}

static void append_targets(Arena *arena, Builder *rule, const Plan *plan) {
    const char *depfile = plan->settings.depfile;
    EACH (destination, plan->destinations) {
        if (destination->is_stream) continue;
        /* A sequence is stood for by its last file, which exists only once it is whole. */
        char last[PATH_MAX];
        if (is_sequence(destination))
            pattern_expand(
                &destination->pattern,
                frames_at(plan->needs.frames, destination->first_place + destination->count - 1),
                last);
        if (rule->count) append(arena, rule, " ");
        append_escaped(arena, rule, is_sequence(destination) ? last : destination->name);
    }
    if (!rule->count) append_escaped(arena, rule, depfile);
}

const char *plan_depfile(Arena *arena, const Plan *plan) {
    Builder rule = {0}, empty_rules = {0};
    append_targets(arena, &rule, plan);
    append(arena, &rule, ":");
    EACH (input, plan->film.inputs->files) {
        if (!input->on_disk) continue;
        append(arena, &rule, " \\\n  ");
        append_escaped(arena, &rule, input->path);
        /* With a rule of its own, an input that was since deleted does not stop make. */
        append(arena, &empty_rules, "\n");
        append_escaped(arena, &empty_rules, input->path);
        append(arena, &empty_rules, ":\n");
    }
    return text_format(arena, "%s\n%s", built(&rule), built(&empty_rules));
}
