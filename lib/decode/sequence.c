#include "decode/sequence.h"

#include "base/path.h"
#include "base/pattern.h"
#include "base/text.h"

#include <fnmatch.h>

static Strings in_folder(Arena *arena, const char *folder) {
    Strings files = {0};
    const Strings names = path_list(arena, folder);
    EACH (name, names)
        if (**name != '.' && word_index(path_extension(*name), PICTURE_EXTENSIONS) >= 0)
            PUSH(arena, files, path_join(arena, folder, *name));
    if (!files.count)
        reject(arena, SV_INPUT, "the folder %s holds no pictures; name a file", folder);
    return files;
}

static Strings matching(Arena *arena, const char *path) {
    Strings files = {0};
    const Pattern pattern = pattern_parse(arena, path);
    if (!pattern.digits && !strpbrk(path_name(path), "*?[")) return files;
    const char *folder = path_folder(arena, pattern.digits ? pattern.before : path);
    const Strings names = path_list(arena, folder);
    EACH (name, names) {
        const char *file = text_format(arena, "%s%s", folder, *name);
        if (pattern.digits ? pattern_match(&pattern, file) >= 0
                           : fnmatch(path_name(path), *name, FNM_PERIOD) == 0)
            PUSH(arena, files, file);
    }
    if (!files.count)
        reject(arena, SV_INPUT, "no file matches %s; check its folder and its digits", path);
    return files;
}

Strings sequence_find(Inputs *inputs, InputPath file) {
    Strings files = {0};
    if (!input_exists(inputs, file))
        files = matching(inputs->arena, file.path);
    else if (path_is_folder(file.path))
        files = in_folder(inputs->arena, file.path);
    EACH (path, files) input_admit(inputs, (InputPath){*path, file.trusted});
    return files;
}
