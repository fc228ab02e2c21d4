#include "job/mentions.h"

#include "base/bounds.h"
#include "base/path.h"
#include "dialect/sources.h"
#include "encode/formats.h"

typedef struct {
    Inputs texts; /* grows as shaders are found */
    const Settings *settings;
    Strings found;
    const char *next;
} Search;

static void read_next(void *context) {
    Search *search = context;
    input_text(&search->texts, (InputPath){search->next, false}, LIMIT_SOURCE_MB);
}

/* A comment often gives the command that renders the shader. */
static bool is_own_output(const Search *search, const char *path) {
    EACH (output, search->settings->outputs)
        if (paths_are_one_file(*output, path)) return true;
    return false;
}

static void try_name(Search *search, const char *folder, const char *name) {
    Arena *arena = search->texts.arena;
    const char *path = path_join(arena, folder, name);
    if (!path_is_file(path) || strings_have(search->found, path) ||
        !input_is_allowed(&search->texts, path) || is_own_output(search, path))
        return;
    PUSH(arena, search->found, path);
    search->next = path;
    if (path_is_shader(path) && search->texts.files.count < LIMIT_PASSES)
        arena_try(arena, read_next, search);
}

/* A URL, or a path in a Shadertoy export, stands for the file that has its last part's name. */
static void try_words(Search *search, InputFile file, const char *separators) {
    Arena *arena = search->texts.arena;
    const char *folder = path_folder(arena, file.path);
    const char *media_folder = search->settings->media_folder.path;
    char *rest = text_copy(arena, file.text);
    for (const char *word; (word = strtok_r(NULL, separators, &rest));) {
        if (!format_of_path(word) && !path_is_shader(word)) continue;
        try_name(search, folder, word + (starts_with(word, "file://") ? strlen("file://") : 0));
        try_name(search, folder, path_name(word));
        if (media_folder) try_name(search, media_folder, path_name(word));
    }
}

Strings mentioned_files(Arena *arena, const sv_job *job) {
    Search search = {.texts = {.arena = arena, .confine = job->inputs.confine},
                     .settings = &job->settings};
    EACH (file, job->inputs.files)
        if (file->text) PUSH(arena, search.texts.files, *file);
    for (int i = 0; i < search.texts.files.count; i++) {
        try_words(&search, search.texts.files.at[i], "\n\"'=,?"); /* names may have spaces */
        try_words(&search, search.texts.files.at[i], "\n\"'=,? \t");
    }
    return search.found;
}
