#include "batch/shaders.h"

#include "console/console.h"
#include "process/signals.h"
#include "support/files.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <sys/stat.h>

#define SHADER_EXTENSIONS "frag|fs|fsh|glsl|json"

typedef struct {
    Shaders *shaders;
    Strings excluded;
    char *confinement; /* a canonical folder with a slash at its end, or NULL */
} Search;

/* What a survey learnt of one file. */
typedef struct {
    Shader *shader;
    char *identity; /* the canonical path */
    Strings uses;   /* likewise */
    bool lacks_entry;
} Survey;

static bool is_excluded(const Search *search, const char *path, const char *below) {
    for (size_t i = 0; i < search->excluded.count; i++) {
        const char *glob = search->excluded.at[i];
        if (!fnmatch(glob, path, 0) || !fnmatch(glob, below, 0) ||
            !fnmatch(glob, base_name(path), 0))
            return true;
    }
    return false;
}

/* The library trusts the path that it is given as the shader, so a link is judged here. */
static bool escapes(const Search *search, const char *path) {
    if (!search->confinement) return false;
    char *target = canonical_path(path);
    const bool is_inside = starts_with(target, search->confinement);
    free(target);
    return !is_inside;
}

/* A search for a word, and not a parse, so that a damaged export fails and is not passed over. */
static bool is_other_json(const char *path) {
    if (!is_one_of(extension_of(path), "json")) return false;
    Buffer text = {0};
    bool is_other = read_file(path, 64 << 20, &text);
    if (is_other) {
        size_t kept = 0; /* without its zeros, UTF-16 can be searched too */
        for (size_t i = 0; i <= text.size; i++)
            if (text.at[i] || i == text.size) text.at[kept++] = text.at[i];
        is_other = !strcasestr(text.at, "renderpass");
    }
    buffer_free(&text);
    return is_other;
}

static void add_file(Search *search, const char *path, const char *below, bool was_named) {
    Shader shader = {.path = copy(path), .name = without_extension(below), .was_named = was_named};
    if (is_excluded(search, path, below))
        shader.reason_to_skip = copy("excluded");
    else if (!was_named && escapes(search, path))
        shader.reason_to_refuse =
            format("%s lies outside the --confine folder %s", path, search->confinement);
    else if (!was_named && is_other_json(path))
        shader.reason_to_skip = copy("not a Shadertoy export");
    Shaders *shaders = search->shaders;
    shaders->at = grow(shaders->at, shaders->count, sizeof *shaders->at);
    shaders->at[shaders->count++] = shader;
}

static int is_visible(const struct dirent *entry) { return entry->d_name[0] != '.'; }

/* `folder` ends with a slash. Links to folders are not followed, since they can form a cycle. */
static int add_folder(Search *search, const char *folder, size_t top_length) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0) return say_error(SV_INPUT, "cannot read %s: %s", folder, strerror(errno));
    int status = SV_OK;
    for (int i = 0; i < count; i++) {
        char *path = format("%s%s", folder, entries[i]->d_name), *inner = format("%s/", path);
        struct stat facts;
        if (lstat(path, &facts) == 0 && S_ISDIR(facts.st_mode)) {
            if (is_excluded(search, path, path + top_length) ||
                is_excluded(search, inner, inner + top_length))
                say("passed over %s: excluded", inner);
            else if (status == SV_OK)
                status = add_folder(search, inner, top_length);
        } else if (is_one_of(extension_of(path), SHADER_EXTENSIONS) &&
                   (stat(path, &facts) != 0 || S_ISREG(facts.st_mode))) {
            add_file(search, path, path + top_length, false);
        }
        free(path);
        free(inner);
        free(entries[i]);
    }
    free(entries);
    return status;
}

static char *with_slash(const char *folder) {
    return format("%s%s", folder, *base_name(folder) ? "/" : "");
}

static int list_files(Shaders *shaders, const CommandLine *arguments) {
    Search search = {shaders, settings_list(&arguments->settings, "exclude"), NULL};
    const char *confine = settings_get(&arguments->settings, "confine", NULL);
    if (confine) {
        char *folder = canonical_path(confine);
        search.confinement = with_slash(folder);
        free(folder);
    }
    int status = SV_OK;
    for (size_t i = 0; i < arguments->files.count && status == SV_OK; i++) {
        const char *path = arguments->files.at[i];
        char *folder = with_slash(path);
        if (is_folder(path))
            status = add_folder(&search, folder, strlen(folder));
        else if (file_exists(path))
            add_file(&search, path, base_name(path), true);
        else
            status = say_error(SV_INPUT, "cannot read %s: %s", path, strerror(errno));
        free(folder);
    }
    strings_free(&search.excluded);
    free(search.confinement);
    return status;
}

/* A file that cannot be surveyed is kept, so that its job reports the fault. */
static Survey survey_file(Shader *shader, const CommandLine *arguments, Worker *worker) {
    Survey survey = {.shader = shader, .identity = canonical_path(shader->path)};
    if (shader->reason_to_skip || shader->reason_to_refuse || stop_signal()) return survey;
    Task task = task_from(arguments, ACTION_SURVEY, "strict|depfile|output");
    task.listener = NULL;
    settings_add(&task.settings, "shader", shader->path);
    Outcome outcome = worker_run(worker, &task);
    survey.lacks_entry = same(settings_get(&outcome.facts, "entry", ""), "no");
    for (size_t i = 0; i < outcome.inputs.count; i++) {
        char *identity = canonical_path(outcome.inputs.at[i]);
        strings_add(&survey.uses, identity);
        free(identity);
    }
    outcome_close(&outcome);
    return survey;
}

static int by_identity(const void *a, const void *b) {
    return strcmp(((const Survey *)a)->identity, ((const Survey *)b)->identity);
}

static void pass_over_parts_of(const Survey *user, Survey *surveys, size_t count) {
    for (size_t i = 0; i < user->uses.count; i++) {
        const Survey key = {.identity = user->uses.at[i]};
        const Survey *part = bsearch(&key, surveys, count, sizeof *surveys, by_identity);
        if (!part || part->shader->reason_to_skip || same(part->identity, user->identity)) continue;
        /* Two files that use each other would otherwise both go unrendered. */
        const bool stands_alone =
            part->shader->was_named || strings_have(&part->uses, user->identity);
        if (part->lacks_entry || !stands_alone)
            part->shader->reason_to_skip = format("used by %s", user->shader->path);
    }
}

static void pass_over_parts(Shaders *shaders, const CommandLine *arguments, Worker *worker) {
    Survey *surveys = allocate(shaders->count, sizeof *surveys);
    for (size_t i = 0; i < shaders->count; i++)
        surveys[i] = survey_file(&shaders->at[i], arguments, worker);
    qsort(surveys, shaders->count, sizeof *surveys, by_identity);
    for (size_t i = 0; i < shaders->count; i++)
        if (!surveys[i].lacks_entry) pass_over_parts_of(&surveys[i], surveys, shaders->count);
    for (size_t i = 0; i < shaders->count; i++) {
        /* A .frag with no entry point is more likely a slip than a library, so it stays, and fails.
         */
        Shader *shader = surveys[i].shader;
        if (surveys[i].lacks_entry && !shader->reason_to_skip && !shader->was_named &&
            is_one_of(extension_of(shader->path), "glsl"))
            shader->reason_to_skip = copy("no entry point");
        free(surveys[i].identity);
        strings_free(&surveys[i].uses);
    }
    free(surveys);
}

int shaders_find(Shaders *shaders, const CommandLine *arguments, Worker *worker) {
    if (!arguments->files.count) return say_error(SV_USAGE, "give shaders, or folders of them");
    const int status = list_files(shaders, arguments);
    if (status != SV_OK) return status;
    if (shaders->count > 1 || (shaders->count && !shaders->at[0].was_named))
        pass_over_parts(shaders, arguments, worker);
    if (stop_signal()) return say_stopped();
    size_t skipped = 0;
    for (size_t i = 0; i < shaders->count; i++) {
        const Shader *shader = &shaders->at[i];
        if (!shader->reason_to_skip) continue;
        skipped++;
        say("passed over %s: %s", shader->path, shader->reason_to_skip);
        say_json(json_pack("{ss so so}", "event", "skipped", "shader", json_text(shader->path),
                           "reason", json_text(shader->reason_to_skip)));
    }
    if (skipped < shaders->count) return SV_OK;
    return say_error(SV_INPUT,
                     "found no shader in %s%s; a folder is searched for .frag, .fs, .fsh, "
                     ".glsl and .json files with an entry point",
                     arguments->files.at[0], arguments->files.count > 1 ? " or the rest" : "");
}

void shaders_free(Shaders *shaders) {
    for (size_t i = 0; i < shaders->count; i++) {
        free(shaders->at[i].path);
        free(shaders->at[i].name);
        free(shaders->at[i].reason_to_skip);
        free(shaders->at[i].reason_to_refuse);
    }
    free(shaders->at);
    *shaders = (Shaders){0};
}
