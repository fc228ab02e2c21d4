#include "output/depfile.h"

#include "base/text.h"

typedef enum { AS_TARGET, AS_PREREQUISITE } Place;

/* What stands for a character that make treats specially, or NULL. A function's result is not
 * searched for the signs of an assignment or of grouped targets. A semicolon is unescaped twice. */
static const char *escaped(char c, bool is_last, Place place) {
    static const struct {
        char c;
        const char *as[2];
    } escapes[] = {
        {' ', {"\\ ", "\\ "}},
        {'#', {"\\#", "\\#"}},
        {':', {"\\:", "\\:"}},
        {'*', {"\\*", "\\*"}},
        {'?', {"\\?", "\\?"}},
        {'[', {"\\[", "\\["}},
        {'$', {"$$", "$$"}},
        {'%', {"\\%", NULL}},
        {'|', {NULL, "\\|"}},
        {';', {"\\\\\\;", "\\\\\\;"}},
        {'=', {"$(firstword =)", "$(firstword =)"}},
    };
    for (int i = 0; i < COUNT(escapes); i++)
        if (escapes[i].c == c) return escapes[i].as[place];
    return c == '&' && is_last ? "$(firstword &)" : NULL;
}

/* Why make cannot be given this name, or NULL. */
static const char *obstacle(const char *path) {
    const char last = path[strlen(path) - 1];
    if (strpbrk(path, "\t\r\v\f")) return "has a tab or a like character";
    if (last == ' ') return "ends with a space";
    if (last == '\\' || (strchr(path, '\\') && strpbrk(path, " #:*?[%|;=")))
        return "has a backslash that make would take for an escape";
    if (last == ')' && strchr(path, '(')) return "reads as a member of an archive";
    while (starts_with(path, "./")) path += 2;
    return *path == '~' ? "reads as a home folder" : NULL;
}

static bool can_be_named(Arena *arena, const char *path) {
    if (strchr(path, '\n'))
        reject(arena, SV_USAGE, "--depfile: make cannot read a name with a line break: %s", path);
    const char *why = obstacle(path);
    if (why)
        warn(arena->log, SV_USAGE, "--depfile leaves out '%s', which %s; rename it", path, why);
    return !why;
}

static void append_escaped(Arena *arena, Builder *rule, const char *path, Place place) {
    for (; *path; path++) {
        const char *escape = escaped(*path, !path[1], place);
        append_bytes(arena, rule, escape ? escape : path, escape ? strlen(escape) : 1);
    }
}

static void append_target(Arena *arena, Builder *rule, const char *path) {
    if (!can_be_named(arena, path)) return;
    if (rule->count) append(arena, rule, " ");
    append_escaped(arena, rule, path, AS_TARGET);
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
        append_target(arena, rule, is_sequence(destination) ? last : destination->name);
    }
    if (!rule->count) append_target(arena, rule, depfile);
}

const char *plan_depfile(Arena *arena, const Plan *plan) {
    Builder rule = {0}, empty_rules = {0};
    append_targets(arena, &rule, plan);
    append(arena, &rule, ":");
    Strings paths = {0};
    EACH (input, plan->film.inputs->files)
        if (input->on_disk) PUSH(arena, paths, input->path);
    EACH (folder, plan->film.inputs->folders) PUSH(arena, paths, *folder);
    EACH (path, paths) {
        if (!can_be_named(arena, *path)) continue;
        append(arena, &rule, " \\\n  ");
        append_escaped(arena, &rule, *path, AS_PREREQUISITE);
        /* With a rule of its own, an input that was since deleted does not stop make. */
        append(arena, &empty_rules, "\n");
        append_escaped(arena, &empty_rules, *path, AS_TARGET);
        append(arena, &empty_rules, ":\n");
    }
    return text_format(arena, "%s\n%s", built(&rule), built(&empty_rules));
}
