#include "dialect/reel.h"

#include "base/bounds.h"
#include "base/pattern.h"
#include "decode/sequence.h"
#include "dialect/sources.h"
#include "dialect/textures.h"

#define SHOT_EXTENSIONS                                                                         \
    PICTURE_EXTENSIONS "|gif|apng|heic|heif|mp4|m4v|mov|mkv|webm|avi|mts|m2ts|ts|mpg|mpeg|mxf|" \
                       "3gp|wmv|flv|ogv|y4m|nut"

/* What cameras, editors and desktops leave beside pictures. */
#define SIDECAR_EXTENSIONS "xmp|aae|thm|lrv|srt|json|xml|txt|md|db|ini"

static Strings shots_in_folder(Arena *arena, const char *folder) {
    Strings files = {0};
    const Strings names = path_list(arena, folder);
    EACH (name, names) {
        const char *path = path_join(arena, folder, *name), *extension = path_extension(*name);
        if (**name == '.' || path_is_folder(path) || path_is_shader(path) ||
            word_index(extension, SIDECAR_EXTENSIONS) >= 0)
            continue;
        if (word_index(extension, SHOT_EXTENSIONS) >= 0)
            PUSH(arena, files, path);
        else
            warn(arena->log, SV_INPUT,
                 "%s is left out of the reel, since its name is not a picture's or a video's",
                 path);
    }
    if (!files.count)
        reject(arena, SV_INPUT, "the folder %s holds no pictures or videos for the reel", folder);
    return files;
}

/* A numbered pattern stays one video. */
static Strings shots_named(Inputs *inputs, InputPath file) {
    Arena *arena = inputs->arena;
    if (input_exists(inputs, file) && path_is_folder(file.path)) {
        PUSH(arena, inputs->folders, file.path);
        return shots_in_folder(arena, file.path);
    }
    Strings files = {0};
    if (!path_exists(file.path) && !pattern_parse(arena, file.path).digits)
        files = sequence_find(inputs, file);
    if (!files.count) PUSH(arena, files, file.path);
    return files;
}

static void add_shot(Loader *loader, const Binding *side, InputPath file) {
    Scene *scene = loader->scene;
    if (scene->reel.count == LIMIT_SHOTS)
        reject(loader->arena, SV_INPUT,
               "the reel has more than the limit of %d pictures and videos", LIMIT_SHOTS);
    if (path_is_shader(file.path))
        reject(loader->arena, SV_USAGE,
               "%s is a shader, and a reel is made of pictures and videos; render it first",
               file.path);
    Texture *texture = NEW(loader->arena, Texture);
    *texture = file_texture(side, file);
    texture->from_command = texture->from_media = texture->plays_once = texture->in_use = true;
    texture->in_reel = true;
    /* Shots take turns in two images, so memory does not grow with their number. */
    const int place = scene->reel.count;
    texture->index = place < 2 ? scene->textures.count : scene->reel.at[place - 2].texture->index;
    PUSH(loader->arena, scene->textures, texture);
    PUSH(loader->arena, scene->reel, (Shot){.texture = texture});
}

typedef LIST(Binding *) Sides;

static Sides sides_of(const ShaderFile *file) {
    Sides sides = {0};
    EACH (pass, file->passes)
        EACH (binding, (*pass)->bindings) {
            if (!binding->side) continue;
            /* Like any MEDIA, a reel replaces the files that the shader's own pragmas name. */
            if (binding->texture && !(binding->offered && binding->texture->kind == TEXTURE_FILE))
                reject(file->arena, SV_USAGE,
                       "a reel fills '%s' itself, so -t cannot; name the file among the others",
                       binding->uniform.name);
            PUSH(file->arena, sides, binding);
        }
    return sides;
}

void bind_reel(Loader *loader, InputPaths media) {
    Scene *scene = loader->scene;
    const ShaderFile *top = loader->files.at[0];
    const Sides sides = sides_of(top);
    if (!sides.count) {
        const char *option = is_given(scene->settings.hold) ? "hold" : "overlap";
        settings_blame(loader->arena->log, &scene->settings, option);
        reject(loader->arena, SV_USAGE,
               "--%s makes a reel, which needs a transition, and %s is not one. To filter a reel, "
               "put a transition first and add --then %s",
               option, top->source->name, top->source->name);
    }
    EACH (file, media) {
        const Strings paths = shots_named(loader->inputs, *file);
        EACH (path, paths) add_shot(loader, sides.at[0], (InputPath){*path, file->trusted});
    }
    EACH (side, sides)
        (*side)->texture =
            scene->reel.at[(*side)->side == SIDE_TO && scene->reel.count > 1].texture;
}
