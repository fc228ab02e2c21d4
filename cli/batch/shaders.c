#include "batch/shaders.h"

#include "console/console.h"
#include "process/signals.h"
#include "support/files.h"
#include "support/listing.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <sys/stat.h>

#define SHADER_EXTENSIONS "frag|fs|fsh|glsl|json"

typedef struct {
    Shaders *shaders;
    Strings excluded;
    const char *confinement; /* a canonical folder with a slash at its end, or NULL */
} Search;

/* What a survey learnt of one file. */
typedef struct {
    Shader *shader;
    const char *identity; /* the canonical path */
    Strings uses;         /* likewise */
    bool lacks_entry;
} Survey;

static bool is_excluded(const Search *search, const char *path, const char *below) {
    EACH (glob, search->excluded) {
        if (!fnmatch(*glob, path, 0) || !fnmatch(*glob, below, 0) ||
            !fnmatch(*glob, path_name(path), 0))
            return true;
    }
    return false;
}

/* The library trusts the path that it is given as the shader, so a link is judged here. */
static bool escapes(const Search *search, const char *path) {
    return search->confinement && !starts_with(path_resolve(lasting, path), search->confinement);
}

/* A search for a word, and not a parse, so that a damaged export fails and is not passed over. */
static bool is_other_json(const char *path) {
    if (!is_one_of(path_extension(path), "json")) return false;
    Arena scratch = {0};
    Builder text = {0};
    bool is_other = read_file(&scratch, path, 64 << 20, &text);
    if (is_other) {
        int kept = 0; /* without its zeros, UTF-16 can be searched too */
        for (int i = 0; i <= text.count; i++)
            if (text.at[i] || i == text.count) text.at[kept++] = text.at[i];
        is_other = !strcasestr(text.at, "renderpass");
    }
    arena_free(&scratch);
    return is_other;
}

static void add_file(Search *search, const char *path, const char *below, bool was_named) {
    const char *name = path_join(lasting, path_folder(lasting, below), path_stem(lasting, below));
    Shader shader = {.path = path,
                     .folder = text_slice(lasting, path, (size_t)(below - path)),
                     .name = name,
                     .was_named = was_named};
    if (is_excluded(search, path, below))
        shader.reason_to_skip = "excluded";
    else if (!was_named && escapes(search, path))
        shader.reason_to_refuse = text_format(lasting, "%s lies outside the --confine folder %s",
                                              path, search->confinement);
    else if (!was_named && is_other_json(path))
        shader.reason_to_skip = "not a Shadertoy export";
    PUSH(lasting, *search->shaders, shader);
}

static int is_visible(const struct dirent *entry) { return entry->d_name[0] != '.'; }

/* `folder` ends with a slash. Links to folders are not followed, since they can form a cycle. */
static int add_folder(Search *search, const char *folder, size_t top_length) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0) return say_error(SV_INPUT, "cannot read %s: %s", folder, strerror(errno));
    int status = SV_OK;
    for (int i = 0; i < count; i++) {
        const char *path = text_format(lasting, "%s%s", folder, entries[i]->d_name),
                   *inner = text_format(lasting, "%s/", path);
        struct stat facts;
        if (lstat(path, &facts) == 0 && S_ISDIR(facts.st_mode)) {
            if (is_excluded(search, path, path + top_length) ||
                is_excluded(search, inner, inner + top_length))
                say("passed over %s: excluded", inner);
            else if (status == SV_OK)
                status = add_folder(search, inner, top_length);
        } else if (is_one_of(path_extension(path), SHADER_EXTENSIONS) &&
                   (stat(path, &facts) != 0 || S_ISREG(facts.st_mode))) {
            add_file(search, path, path + top_length, false);
        }
        free(entries[i]);
    }
    free(entries);
    return status;
}

bool has_shader_file(const char *stem) {
    const Strings paths = paths_starting_with(text_format(lasting, "%s.", stem));
    EACH (path, paths)
        if (is_one_of(*path + strlen(stem) + 1, SHADER_EXTENSIONS)) return true;
    return false;
}

static int list_files(Shaders *shaders, const CommandLine *line) {
    Search search = {shaders, named_list(lasting, line->options, "exclude"), NULL};
    const char *confine = named_get(line->options, "confine", NULL);
    if (confine) search.confinement = with_slash(path_resolve(lasting, confine));
    int status = SV_OK;
    for (int i = 0; i < line->files.count && status == SV_OK; i++) {
        const char *path = line->files.at[i];
        const char *folder = with_slash(path);
        if (path_is_folder(path))
            status = add_folder(&search, folder, strlen(folder));
        else if (path_exists(path))
            add_file(&search, path, path_name(path), true);
        else
            status = say_error(SV_INPUT, "cannot read %s: %s", path, strerror(errno));
    }
    return status;
}

/* A file that cannot be surveyed is kept, so that its job reports the fault. */
static Survey survey_file(Shader *shader, const CommandLine *line, Worker *worker, bool for_test) {
    Survey survey = {.shader = shader, .identity = path_resolve(lasting, shader->path)};
    if (shader->reason_to_skip || shader->reason_to_refuse || stop_signal()) return survey;
    Task task = task_from(line, ACTION_SURVEY, "strict|depfile|output");
    task.listener = NULL;
    task_set(&task, "shader", shader->path);
    Outcome outcome = worker_run(worker, &task);
    survey.lacks_entry = same(named_get(outcome.facts, "entry", ""), "no");
    const char *cases = named_get(outcome.facts, "cases", "");
    if (for_test && *cases) shader->cases = text_split(lasting, cases, '|');
    EACH (input, outcome.inputs) PUSH(lasting, survey.uses, path_resolve(lasting, *input));
    outcome_close(&outcome);
    return survey;
}

static int by_identity(const void *a, const void *b) {
    return strcmp(((const Survey *)a)->identity, ((const Survey *)b)->identity);
}

static void pass_over_parts_of(const Survey *user, Survey *surveys, int count) {
    for (int i = 0; i < user->uses.count; i++) {
        const Survey key = {.identity = user->uses.at[i]};
        const Survey *part = bsearch(&key, surveys, (size_t)count, sizeof *surveys, by_identity);
        if (!part || part->shader->reason_to_skip || same(part->identity, user->identity)) continue;
        /* Two files that use each other would otherwise both go unrendered. */
        const bool stands_alone = part->shader->was_named || part->shader->cases.count ||
                                  strings_have(part->uses, user->identity);
        if (part->lacks_entry || !stands_alone)
            part->shader->reason_to_skip = text_format(lasting, "used by %s", user->shader->path);
    }
}

static void pass_over_parts(Shaders *shaders, const CommandLine *line, Worker *worker,
                            bool for_test) {
    Survey *surveys = NEW_ARRAY(lasting, Survey, shaders->count);
    for (int i = 0; i < shaders->count; i++)
        surveys[i] = survey_file(&shaders->at[i], line, worker, for_test);
    qsort(surveys, (size_t)shaders->count, sizeof *surveys, by_identity);
    for (int i = 0; i < shaders->count; i++)
        if (!surveys[i].lacks_entry) pass_over_parts_of(&surveys[i], surveys, shaders->count);
    for (int i = 0; i < shaders->count; i++) {
        /* A .frag with no entry point is more likely a slip than a library, so it stays. */
        Shader *shader = surveys[i].shader;
        if (surveys[i].lacks_entry && !shader->reason_to_skip && !shader->was_named &&
            is_one_of(path_extension(shader->path), "glsl"))
            shader->reason_to_skip = "no entry point";
    }
}

int shaders_find(Shaders *shaders, const CommandLine *line, Worker *worker, bool for_test) {
    if (!line->files.count) return say_error(SV_USAGE, "give shaders, or folders of them");
    const int status = list_files(shaders, line);
    if (status != SV_OK) return status;
    if (shaders->count > 1 || (shaders->count && (for_test || !shaders->at[0].was_named)))
        pass_over_parts(shaders, line, worker, for_test);
    if (stop_signal()) return say_stopped();
    int skipped = 0;
    EACH (shader, *shaders) {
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
                     line->files.at[0], line->files.count > 1 ? " or the rest" : "");
}
