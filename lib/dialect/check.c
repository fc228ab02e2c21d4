#include "dialect/check.h"

#include "dialect/matching.h"
#include "dialect/named_files.h"
#include "dialect/stand_ins.h"
#include "options/reading.h"

typedef struct {
    Builder passes, names;
    bool pass_found, found;
} Search;

static void search_pass(Search *search, const ShaderFile *file, const Pass *pass,
                        const char *wanted_pass, const char *name, bool sampler) {
    Arena *arena = file->arena;
    append_format(arena, &search->passes, "%s%s", search->passes.count ? "|" : "", pass->name);
    if (!names_pass(wanted_pass, file, pass->name)) return;
    search->pass_found = true;
    EACH (binding, pass->bindings)
        if (sampler && binding_is_wanted(pass, binding)) {
            search->found |= same(binding->uniform.name, name);
            append_format(arena, &search->names, "%s|", binding->uniform.name);
        }
    EACH (value, pass->values)
        if (!sampler) {
            search->found |= same(value->uniform.name, name);
            append_format(arena, &search->names, "%s|", value->uniform.name);
        }
}

/* `owner` is the file whose pragma says it, or NULL for the command line. */
static void check_name(const Loader *loader, const ShaderFile *owner, const char *where,
                       const char *pass, const char *name, bool sampler) {
    Arena *arena = loader->arena;
    Search search = {0};
    EACH (file, loader->files) {
        if (!pass && (owner ? owner != *file : sampler && in_filter(*file))) continue;
        EACH (each, (*file)->passes) search_pass(&search, *file, *each, pass, name, sampler);
        if ((*file)->sound) search_pass(&search, *file, (*file)->sound, pass, name, sampler);
    }
    if (search.found) return;
    if (!search.pass_found)
        reject_from(arena, where, "there is no pass '%s'; name %s", pass,
                    words_in_prose(arena, built(&search.passes)));
    const char *hint = did_you_mean(arena, name, built(&search.names));
    reject_from(arena, where, "-%c %s: the shader has no %s of that name%s", sampler ? 't' : 'u',
                name, sampler ? "sampler" : "uniform",
                *hint ? hint : "; 'shadervid info' lists them");
}

static void check_names(const Loader *loader, const ShaderFile *owner, const Settings *settings) {
    /* A uniform may have thousands of keys, and each search takes memory. */
    Strings checked = {0};
    EACH (setting, settings->uniforms) {
        const char *name =
            text_format(loader->arena, "%s:%s", setting->pass ? setting->pass : "", setting->name);
        if (strings_have(checked, name)) continue;
        PUSH(loader->arena, checked, name);
        check_name(loader, owner, setting->where, setting->pass, setting->name, false);
    }
    EACH (setting, settings->textures)
        check_name(loader, owner, setting->where, setting->pass, setting->name, true);
}

static const char *advice_on_unbound(Arena *arena, const Binding *binding, const char *prefix) {
    const char *name = text_format(arena, "%s%s", prefix, binding->uniform.name);
    if (binding->listens) return "give it sound with --audio FILE";
    if (!binding->missing) return text_format(arena, "bind it with -t '%s=FILE'", name);
    if (path_is_url(binding->missing)) return advice_on_url(arena, binding->missing, name);
    return text_format(arena, "its comment names %s, so put that there or give -t '%s=FILE'",
                       binding->missing, name);
}

static void refuse_url(const ShaderFile *file, const Binding *binding) {
    const Texture *texture = binding->texture;
    if (!texture || !texture->file.path || texture->file.trusted ||
        !path_is_url(texture->file.path))
        return;
    log_blame(file->arena->log, texture->where ? texture->where : file->source->name);
    reject(file->arena, SV_INPUT, "%s",
           advice_on_url(file->arena, texture->file.path, binding->uniform.name));
}

static bool comes_from_memory(const ShaderFile *file, const Pass *pass, const char *name) {
    EACH (given, file->loader->inputs->from_memory)
        if (starts_with(given->name, name) && strchr("[", given->name[strlen(name)]) &&
            (!given->value || same_caseless(given->value, pass->name)))
            return true;
    return false;
}

static void warn_of_gaps(const ShaderFile *file, const Pass *pass, StandIns *stand_ins) {
    Log *log = file->arena->log;
    const char *where = file->survey ? file->source->name : pass->fragment->entry.source->name;
    const char *prefix =
        is_final(file) && file->survey ? "" : text_format(file->arena, "%s:", pass->name);
    EACH (binding, pass->bindings) {
        const char *name = binding->uniform.name;
        refuse_url(file, binding);
        if (!binding->uniform.used || comes_from_memory(file, pass, name) ||
            (binding->twin_of && comes_from_memory(file, pass, binding->twin_of)))
            continue;
        if (binding->stands_in)
            note_stand_in(stand_ins, file, binding, text_format(file->arena, "%s%s", prefix, name));
        if (!binding->texture)
            warn(log, SV_INPUT, "%s reads %s, which is unbound and so black; %s", where, name,
                 advice_on_unbound(file->arena, binding, prefix));
    }
    EACH (value, pass->values)
        if (value->uniform.used && feed_is_sound(value->feed) && !file->loader->scene->heard &&
            !comes_from_memory(file, pass, value->uniform.name))
            warn(log, SV_INPUT, "%s reads %s, which is zero with no sound; give --audio FILE",
                 where, value->uniform.name);
    EACH (value, pass->values)
        if (value->uniform.used && !value->feed && !value->uniform.initialised &&
            !comes_from_memory(file, pass, value->uniform.name))
            warn(log, SV_SHADER,
                 "%s reads the uniform %s, which nothing sets, so it is zero; set it with -u "
                 "%s=VALUE%s",
                 where, value->uniform.name, value->uniform.name,
                 same(value->uniform.name, "duration")
                     ? ", or leave it undeclared to get the film's length"
                     : "");
}

static void check_folder(const Loader *loader, const char *option, InputPath folder,
                         const char *where) {
    Log *log = loader->arena->log;
    /* A stranger's pragma must not learn what lies outside --confine. */
    if ((loader->inputs->confine && !folder.trusted) || path_is_folder(folder.path)) return;
    log_blame(log, where);
    warn(log, SV_INPUT, "%s %s: there is no such folder", option, folder.path);
    log_blame(log, NULL);
}

void check_include_folders(const Loader *loader) {
    const Settings *settings = &loader->scene->settings;
    for (int i = 0; i < settings->include_folders.count; i++)
        check_folder(loader, "-I", settings->include_folders.at[i], settings->include_places.at[i]);
}

void check_settings(Loader *loader) {
    const Settings *settings = &loader->scene->settings;
    const Given *media = settings_given(settings, "media");
    if (media) check_folder(loader, "--media", settings->media_folder, media->where);
    check_names(loader, NULL, &loader->command);
    EACH (file, loader->files) check_names(loader, *file, &(*file)->pragmas);
    StandIns stand_ins = {0};
    EACH (file, loader->files)
        EACH (pass, (*file)->passes) warn_of_gaps(*file, *pass, &stand_ins);
    EACH (file, loader->files)
        if ((*file)->sound && (*file)->sound == loader->scene->sound)
            warn_of_gaps(*file, (*file)->sound, &stand_ins);
    warn_of_stand_ins(&stand_ins);
}
