#include "glsl/preprocess/packages.h"

#include "base/path.h"
#include "base/text.h"

#include <jansson.h>

static bool is_file(Preprocessor *pp, const char *path) {
    return input_exists(pp->inputs, (InputPath){path, false}) && path_is_file(path);
}

static const char *as_file(Preprocessor *pp, const char *path) {
    if (is_file(pp, path)) return path;
    path = text_format(pp->arena, "%s.glsl", path);
    return is_file(pp, path) ? path : NULL;
}

static void release(void *json) { json_decref(json); }

/* A package's "main" is usually JavaScript, so "glslify" comes first. */
static const char *entry_of(Preprocessor *pp, const char *folder) {
    const char *path = path_join(pp->keep, folder, "package.json");
    if (!is_file(pp, path)) return "index";
    const char *text = input_text(pp->inputs, (InputPath){path, false}, 1);
    Arena *scratch = arena_child(pp->arena);
    void **package = arena_defer(scratch, release);
    *package = json_loads(text, 0, NULL);
    const char *entry = json_string_value(json_object_get(*package, "glslify"));
    if (!entry) entry = json_string_value(json_object_get(*package, "main"));
    entry = entry && !same(path_extension(entry), "js") ? text_copy(pp->arena, entry) : "index";
    arena_free(scratch);
    return entry;
}

static const char *look_in(Preprocessor *pp, const char *folder, const char *name) {
    const char *path = path_join(pp->arena, folder, name), *found = as_file(pp, path);
    if (found || !path_is_folder(path)) return found;
    found = as_file(pp, path_join(pp->arena, path, entry_of(pp, path)));
    return found ? found : as_file(pp, path_join(pp->arena, path, "index"));
}

const char *find_package_file(Preprocessor *pp, const char *name) {
    const char *folder = current_file(pp)->lexer.source->folder, *found = NULL;
    if (!*name || !folder) return NULL;
    if (*name == '.' || *name == '/')
        return look_in(pp, folder, name + (starts_with(name, "./") ? 2 : 0));
    char *above = text_copy(pp->arena, path_resolve(pp->arena, *folder ? folder : "."));
    for (char *end = above + strlen(above); end && !found; end = strrchr(above, '/')) {
        *end = 0;
        const char *packages = text_format(pp->arena, "%s/node_modules", above);
        if (input_is_allowed(pp->inputs, packages) && path_is_folder(packages))
            found = look_in(pp, packages, name);
    }
    for (int i = 0; !found && i < pp->include_folders.count; i++)
        found = look_in(pp, pp->include_folders.at[i].path, name);
    return found;
}
