#include "batch/golden.h"

#include "console/console.h"
#include "support/files.h"
#include "support/listing.h"

/* A folder here is resolved, and ends with a slash. */
static const char *resolve_folder(const char *folder) {
    return with_slash(path_resolve(lasting, *folder ? folder : "."));
}

/* NULL above the root. */
static const char *parent_of(const char *folder) {
    return folder[1] ? path_folder(lasting, text_slice(lasting, folder, strlen(folder) - 1)) : NULL;
}

/* The shader's path less its extension. It may be a link, and is known by where that lies. */
static const char *full_name(const Shader *shader) {
    return text_format(lasting, "%s%s", resolve_folder(path_folder(lasting, shader->path)),
                       path_stem(lasting, shader->path));
}

/* Whether `name`, below `folder`, is that of another shader. */
static bool names_another(const Shader *shader, const char *folder, const char *name) {
    const char *other = text_format(lasting, "%s%s", folder, name);
    return !same(other, full_name(shader)) && has_shader_file(other);
}

const char *golden_name(const Shader *shader, NameProbe *has_references, const void *context) {
    const char *full = full_name(shader), *given = resolve_folder(shader->folder);
    if (!starts_with(full, given)) return shader->name;
    for (const char *above = given; (above = parent_of(above));) {
        const char *longer = full + strlen(above);
        if (!has_references(longer, context) || names_another(shader, given, longer)) continue;
        if (!has_references(shader->name, context) || names_another(shader, above, shader->name))
            return longer;
        say_warning("%s has references both as '%s', which are used, and as '%s'", shader->path,
                    shader->name, longer);
        break;
    }
    return shader->name;
}

void golden_rename(Batch *batch) {
    const char *common = resolve_folder(batch->shaders.at[0].folder);
    EACH (shader, batch->shaders)
        while (!starts_with(resolve_folder(shader->folder), common)) common = parent_of(common);
    EACH (shader, batch->shaders) shader->name = full_name(shader) + strlen(common);
}

/* ---- The folders of `test` ---- */

static bool has_folder(const char *name, const void *golden) {
    const char *path = path_join(lasting, golden, name);
    return path_is_folder(path) || paths_starting_with(text_format(lasting, "%s@", path)).count;
}

/* The folder whose `golden` serves the shader. It is the nearest that has one, except that one
 * outside what was asked for must already know the shader's folder. */
static const char *home_of(const Shader *shader) {
    const char *own = path_folder(lasting, full_name(shader));
    const char *given = resolve_folder(shader->folder), *here = resolve_folder(".");
    const char *bound = shader->was_named && starts_with(own, here) ? here : given;
    for (const char *home = own; home; home = parent_of(home)) {
        const char *below = starts_with(home, bound) ? "" : own + strlen(home);
        if (path_is_folder(text_format(lasting, "%sgolden/%s", home, below))) return home;
    }
    return given;
}

static void add_shelf(Batch *batch, Shelf shelf) {
    EACH (known, batch->shelves)
        if (same(known->folder, shelf.folder) && same(known->start, shelf.start) &&
            same(known->shaders, shelf.shaders))
            return;
    PUSH(lasting, batch->shelves, shelf);
}

/* Under --golden: the folder that names count from. Shaders that were found together share it, so
 * that a new one joins its neighbours. */
static const char *shared_home(const Shader *first, const Shader *end, const char *golden) {
    for (const Shader *shader = first; shader < end && same(shader->folder, first->folder);
         shader++) {
        const char *full = full_name(shader), *name = golden_name(shader, has_folder, golden);
        if (!same(name, shader->name))
            return text_slice(lasting, full, strlen(full) - strlen(name));
    }
    return resolve_folder(first->folder);
}

void golden_locate(Batch *batch, const CommandLine *line) {
    const char *asked = named_get(line->options, "golden", NULL), *here = resolve_folder(".");
    const char *home = NULL;
    EACH (shader, batch->shaders) {
        if (!asked)
            home = home_of(shader);
        else if (!home || !same(shader->folder, shader[-1].folder))
            home = shared_home(shader, batch->shaders.at + batch->shaders.count, asked);
        if (shader->reason_to_skip) continue;
        const char *name = full_name(shader) + strlen(home),
                   *given = resolve_folder(shader->folder);
        const char *folder =
            asked ? with_slash(asked) : text_format(lasting, "%sgolden/", path_from(here, home));
        const char *below = starts_with(given, home) ? given + strlen(home) : "";
        shader->golden = text_format(lasting, "%s%s", folder, name);
        add_shelf(batch, (Shelf){folder, home,
                                 shader->was_named ? text_format(lasting, "%s@", name) : below});
    }
}
