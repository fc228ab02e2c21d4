#include "glsl/preprocess/include.h"

#include "base/bounds.h"
#include "base/embedded.h"
#include "base/path.h"
#include "base/text.h"

/* Files written on Windows name their includes in any letter case. */
static const char *match_case(Preprocessor *pp, const char *folder, const char *name) {
    const Strings parts = text_split(pp->arena, name, '/');
    EACH (part, parts) {
        const char *exact = path_join(pp->arena, folder, *part);
        if (!path_exists(exact)) {
            const Strings entries = path_list(pp->arena, folder);
            exact = NULL;
            EACH (entry, entries)
                if (same_caseless(*entry, *part)) exact = path_join(pp->arena, folder, *entry);
        }
        if (!exact) return NULL;
        folder = exact;
    }
    return folder;
}

static const Source *read_file(Preprocessor *pp, const char *path) {
    path = text_copy(pp->keep, path);
    const char *text = input_text(pp->inputs, (InputPath){path, false}, LIMIT_SOURCE_MB);
    return source_new(pp->keep, path, path_folder(pp->keep, path), text);
}

static const Source *include_from(Preprocessor *pp, const char *folder, const char *name) {
    const char *path = path_join(pp->arena, folder, name);
    if (!input_exists(pp->inputs, (InputPath){path, false}))
        path = *name == '/' ? NULL : match_case(pp, folder, name);
    return path ? read_file(pp, path) : NULL;
}

static const Source *include_library(Preprocessor *pp, const char *name) {
    const char *text = embedded_file(text_format(pp->arena, "lib/%s", name));
    if (!text) return NULL;
    Source *source = NEW(pp->keep, Source);
    *source = *source_new(pp->keep, text_format(pp->keep, "<%s>", name), NULL, text);
    source->is_library = true;
    return source;
}

/* "name" is looked for beside the file, then along -I, then in our library.
 * <name> is our library's first, so that --confine has no reason to refuse it. */
static const Source *find_include(Preprocessor *pp, const char *name, bool angled) {
    const char *beside = current_file(pp)->lexer.source->folder;
    const Source *found = angled ? include_library(pp, name) : NULL;
    if (!found && beside) found = include_from(pp, beside, name);
    for (int i = 0; !found && i < pp->include_folders.count; i++)
        found = include_from(pp, pp->include_folders.at[i].path, name);
    return found ? found : include_library(pp, name);
}

static const char *identity_of(Preprocessor *pp, const Source *source) {
    return source->folder ? path_resolve(pp->arena, source->name) : source->name;
}

void include_no_more(Preprocessor *pp, const Source *source) {
    PUSH(pp->arena, pp->once, identity_of(pp, source));
}

static void count_include(Preprocessor *pp, Place place) {
    if (++pp->includes > LIMIT_INCLUDES)
        reject_at(pp->arena, SV_INPUT, place, "more than the limit of %d includes", LIMIT_INCLUDES);
}

static const Source *entered(Preprocessor *pp, const Source *found, const char *name, Place place) {
    if (pp->files.count > LIMIT_INCLUDE_DEPTH)
        reject_at(pp->arena, SV_INPUT, place,
                  "includes nest past the limit of %d; if %s includes itself, give it #pragma once",
                  LIMIT_INCLUDE_DEPTH, name);
    Source *source = NEW(pp->keep, Source);
    *source = *found;
    source->included_at = place;
    return source;
}

const Source *include_file(Preprocessor *pp, const char *path, Place place) {
    count_include(pp, place);
    return entered(pp, read_file(pp, path), path, place);
}

const Source *read_include(Preprocessor *pp, Place place) {
    Arena *arena = pp->arena;
    lex_at_line_end(&current_file(pp)->lexer);
    const char *line = lex_raw_line(&current_file(pp)->lexer);
    const bool angled = *line == '<';
    const char *end = angled || *line == '"' ? strchr(++line, angled ? '>' : '"') : NULL;
    if (!end || end == line)
        reject_at(arena, SV_SHADER, place, "write #include \"file\" or #include <file>");
    if (starts_with(line, "file://")) line += strlen("file://");
    const char *name = path_with_slashes(arena, text_slice(arena, line, (size_t)(end - line)));
    count_include(pp, place);

    const Source *found = find_include(pp, name, angled);
    if (!found && pp->lenient) return NULL;
    if (!found)
        reject_at(arena, SV_INPUT, place,
                  "cannot find the include %s; name the folder that holds %s with -I", name,
                  starts_with(name, "lygia/") ? "your copy of LYGIA" : "it");
    const char *identity = identity_of(pp, found);
    if (strings_have(pp->once, identity)) return NULL;
    if (pp->include_once || pp->lenient) PUSH(arena, pp->once, identity);
    return entered(pp, found, name, place);
}
