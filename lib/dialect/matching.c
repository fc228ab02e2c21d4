#include "dialect/matching.h"

bool names_pass(const char *wanted, const ShaderFile *file, const char *pass) {
    return !wanted || same_caseless(wanted, pass) ||
           (file->survey && same_caseless(wanted, file->name));
}

bool shader_claims_uniform(const ShaderFile *file, const char *name) {
    if (!in_filter(file)) return false;
    EACH (other, file->loader->files)
        for (int i = 0; !in_filter(*other) && i < (*other)->passes.count; i++)
            EACH (value, (*other)->passes.at[i]->values)
                if (same(value->uniform.name, name)) return true;
    return false;
}

static const TextureSetting *last_match(const Settings *settings, const ShaderFile *file,
                                        const char *pass, const char *name, bool named) {
    const TextureSetting *found = NULL;
    EACH (setting, settings->textures)
        if (same(setting->name, name) && (setting->pass != NULL) == named &&
            names_pass(setting->pass, file, pass))
            found = setting;
    return found;
}

const TextureSetting *texture_setting(const ShaderFile *file, const char *pass, const char *name) {
    const Settings *command = &file->loader->command;
    const TextureSetting *general =
        in_filter(file) ? NULL : last_match(command, file, pass, name, false);
    const TextureSetting *const by_rank[] = {
        last_match(command, file, pass, name, true),
        is_final(file) ? general : NULL,
        last_match(&file->loader->files.at[0]->pragmas, file, pass, name, true),
        last_match(&file->head->pragmas, file, pass, name, true),
        last_match(&file->pragmas, file, pass, name, true),
        last_match(&file->pragmas, file, pass, name, false),
        general};
    for (int i = 0; i < COUNT(by_rank); i++)
        if (by_rank[i]) return by_rank[i];
    return NULL;
}
