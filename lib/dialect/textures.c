#include "dialect/textures.h"

#include "dialect/matching.h"
#include "dialect/sources.h"
#include "dialect/wiring.h"
#include "stock/catalogue.h"

static RenderTarget *buffer_for(ShaderFile *file, Pass *pass, const TextureSetting *setting,
                                BufferLoader *load_buffer) {
    const bool self = same(setting->source.path, "self");
    RenderTarget *target = !self          ? load_buffer(file->loader, setting)
                           : pass->target ? pass->target
                                          : file_target(file);
    log_blame(file->arena->log, setting->where); /* the buffer's own pragmas came between */
    if (self && setting->steps)
        *(pass->target && setting->pass ? &pass->steps : &file->steps) = setting->steps;
    if (self && setting->ordered) file->order = setting->order;
    if (setting->size.width) target->size = setting->size;
    if (setting->scale > 0) target->scale = setting->scale;
    if (target->cube && target->size.width != target->size.height)
        reject(file->arena, SV_USAGE, "-t %s: the faces of a cube must be square", setting->name);
    return target;
}

Texture file_texture(const Binding *binding, InputPath file) {
    return (Texture){.kind = TEXTURE_FILE,
                     .file = file,
                     .shape = binding->shape,
                     .flip = binding->shape == SHAPE_2D,
                     .audio_layout = binding->audio_layout,
                     .audio_width = binding->audio_width};
}

static Texture texture_for(ShaderFile *file, Pass *pass, const Binding *binding,
                           const TextureSetting *setting, BufferLoader *load_buffer) {
    const char *path = setting->source.path;
    const bool is_text = setting->text.words != NULL;
    if (!is_text && (same(path, "self") || path_is_shader(path))) {
        RenderTarget *target = buffer_for(file, pass, setting, load_buffer);
        return (Texture){.kind = TEXTURE_TARGET,
                         .target = target,
                         .shape = target->cube ? SHAPE_CUBE : SHAPE_2D};
    }
    if (setting->scale > 0 || setting->ordered || setting->steps)
        reject(file->arena, SV_USAGE,
               "-t %s: scale, order and steps are for buffers, and %s is not a shader",
               setting->name, path);
    if (setting->size.width && !is_text && !setting->fit)
        reject(file->arena, SV_USAGE,
               "-t %s: size is for buffers, text and pictures with fit=, and %s is not a shader",
               setting->name, path);
    if (same_caseless(path, "builtin:noise"))
        return (Texture){.kind = TEXTURE_NOISE, .shape = binding->shape};
    if (same_caseless(path, "builtin:keyboard"))
        return (Texture){.kind = TEXTURE_KEYBOARD, .shape = SHAPE_2D};
    if (same_caseless(path, "builtin:font"))
        return (Texture){
            .kind = TEXTURE_STOCK, .shape = SHAPE_2D, .stock = stock_font(), .flip = true};
    Texture texture = is_text ? (Texture){.kind = TEXTURE_TEXT,
                                          .shape = SHAPE_2D,
                                          .flip = true,
                                          .text = setting->text}
                              : file_texture(binding, setting->source);
    if (!is_text && texture.shape == SHAPE_2D) texture.fit = setting->fit;
    if (is_text || texture.fit) texture.size = setting->size;
    if (setting->flip) texture.flip = setting->flip == SWITCH_ON;
    texture.faces = setting->faces;
    texture.where = setting->where;
    texture.start = setting->start;
    texture.fps = setting->fps;
    texture.from_command = !setting->where;
    return texture;
}

static bool is_still_picture(const Texture *texture) {
    if (texture->kind != TEXTURE_FILE) return texture->kind != TEXTURE_KEYBOARD && !texture->target;
    return word_index(path_extension(texture->file.path),
                      "png|jpg|jpeg|webp|bmp|tga|tif|tiff|exr|bin") >= 0;
}

static void bind(const ShaderFile *file, Binding *binding, Texture wanted) {
    if (!binding->shape || binding->uniform.length || binding->shape != wanted.shape)
        reject(file->arena, SV_USAGE,
               "'%s' is a %s, which cannot take this texture; a cube map needs type=cube and a "
               "samplerCube",
               binding->uniform.name, binding->uniform.type_name);
    const bool replaces_setting = binding->texture != NULL;
    binding->texture = find_texture(file->loader, wanted);
    binding->stands_in = binding->missing = NULL;
    if (!replaces_setting && file->dialect->plain_streams && !is_still_picture(&wanted)) {
        binding->filter = FILTER_LINEAR;
        binding->wrap = WRAP_CLAMP;
    }
    if (wanted.kind == TEXTURE_KEYBOARD) binding->filter = FILTER_NEAREST;
    if (wanted.kind == TEXTURE_TEXT || wanted.fit) binding->wrap = WRAP_CLAMP;
}

static void note_texture_use(const ShaderFile *file, const TextureSetting *setting,
                             const Texture *texture) {
    const bool is_final_shader =
        texture->target && (texture->target == file->loader->files.at[0]->target ||
                            (is_final(file) && same(setting->source.path, "self")));
    PUSH(file->arena, file->loader->scene->texture_uses,
         (TextureUse){setting, texture, is_final_shader});
}

void apply_textures(ShaderFile *file, Pass *pass, BufferLoader *load_buffer) {
    EACH (binding, pass->bindings) {
        const TextureSetting *setting = texture_setting(file, pass->name, binding->uniform.name);
        if (!setting || (binding->uniform.host && !binding->uniform.used &&
                         binding != pass_binding(pass, setting->name)))
            continue;
        const bool from_command = !setting->where;
        const bool is_last = pass == file->passes.at[file->passes.count - 1];
        if (from_command && !setting->pass && binding->texture && !file->survey && !is_last)
            continue;
        log_blame(file->arena->log, setting->where);
        bind(file, binding, texture_for(file, pass, binding, setting, load_buffer));
        log_blame(file->arena->log, NULL);
        note_texture_use(file, setting, binding->texture);
        binding->offered &= !from_command;
        if (setting->filter) binding->filter = setting->filter;
        if (setting->wrap) binding->wrap = setting->wrap;
    }
}

/* ---- MEDIA ---- */

typedef struct {
    ShaderFile *file;
    Binding *binding;
} Slot;
typedef LIST(Slot) Slots;

static bool is_open(const Binding *binding) { return !binding->texture || binding->stands_in; }

/* The samplers that MEDIA can go to, among the files that are being loaded: the last pass's first.
 */
static Slots offered_slots(const Loader *loader, bool open_only) {
    Slots slots = {0};
    EACH (file, loader->files)
        for (int i = (*file)->passes.count - 1; i >= 0 && (*file)->head == loader->head; i--)
            EACH (binding, (*file)->passes.at[i]->bindings) {
                const bool holds_file = binding->texture && binding->texture->kind == TEXTURE_FILE;
                if (binding->offered && (is_open(binding) || (holds_file && !open_only)))
                    PUSH(loader->arena, slots, (Slot){*file, binding});
            }
    return slots;
}

static Strings slot_names(Arena *arena, Slots slots) {
    Strings names = {0};
    EACH (slot, slots)
        if (!strings_have(names, slot->binding->uniform.name))
            PUSH(arena, names, slot->binding->uniform.name);
    return names;
}

static void bind_by_name(Slots slots, const char *name, InputPath file, bool as_media) {
    EACH (slot, slots) {
        if (!same(slot->binding->uniform.name, name)) continue;
        Texture texture = file_texture(slot->binding, file);
        texture.from_command = texture.from_media = as_media;
        if (!as_media)
            texture.where = settings_given(&slot->file->loader->scene->settings, "audio")->where;
        bind(slot->file, slot->binding, texture);
    }
}

/* Gives sound to all that their host would give it to. False if there is nothing of the kind. */
static bool bind_listeners(Loader *loader, InputPath sound, bool as_media) {
    const char *where = as_media ? NULL : settings_given(&loader->scene->settings, "audio")->where;
    Texture texture = {.kind = TEXTURE_FILE, .file = sound, .shape = SHAPE_2D, .where = where};
    texture.from_command = texture.from_media = as_media;
    texture.audio_width = SPECTRUM_BINS;
    bool found = false;
    EACH (file, loader->files)
        EACH (pass, (*file)->passes) {
            EACH (binding, (*pass)->bindings) {
                if (!binding->listens || !binding->uniform.used || binding->texture) continue;
                texture.audio_layout = binding->audio_layout;
                bind(*file, binding, texture);
                found = true;
            }
            texture.audio_layout = AUDIO_MAGNITUDES;
            EACH (value, (*pass)->values) {
                if (!value->uniform.used || !feed_is_sound(value->feed)) continue;
                if (!loader->scene->heard) loader->scene->heard = find_texture(loader, texture);
                found = true;
            }
        }
    return found;
}

/* The MEDIA that are left for samplers to take in turn. */
static InputPaths offer_to_listeners(Loader *loader, InputPaths media) {
    InputPaths rest = {0};
    bool is_heard = false;
    EACH (file, media)
        if (!is_heard && path_is_sound(file->path) && bind_listeners(loader, *file, true))
            is_heard = true;
        else
            PUSH(loader->arena, rest, *file);
    return rest;
}

/* --audio feeds the inputs that are meant for sound; or, where none says so, the first open one. */
static void bind_audio(Loader *loader) {
    const Scene *scene = loader->scene;
    if (!scene->settings.audio.path || scene->sound) return;
    if (bind_listeners(loader, scene->settings.audio, false)) return;
    const Slots open = offered_slots(loader, true);
    Slots chosen = {0};
    EACH (slot, open)
        if (slot->binding->wants_audio) PUSH(loader->arena, chosen, *slot);
    EACH (slot, open) {
        const Binding *binding = slot->binding;
        const bool could_be = !binding->texture && binding->uniform.used &&
                              binding->shape == SHAPE_2D && !binding->wants_picture;
        if (!chosen.count && could_be) PUSH(loader->arena, chosen, *slot);
    }
    EACH (slot, chosen)
        bind_by_name(chosen, slot->binding->uniform.name, scene->settings.audio, false);
}

static void bind_twins(const Pass *pass) {
    EACH (twin, pass->bindings) {
        const Binding *original = pass_binding(pass, twin->twin_of);
        if (!original) continue;
        twin->texture = original->texture;
        twin->filter = original->filter;
        twin->wrap = original->wrap;
    }
}

static const char *first_picture_slot(const Loader *loader, Slots slots) {
    const char *prefix = loader->head->dialect->media_prefix, *first = NULL;
    EACH (slot, slots) {
        const char *name = slot->binding->uniform.name;
        if (slot->binding->shape != SHAPE_2D || slot->binding->wants_audio) continue;
        if (!first || (prefix && same(name, text_format(loader->arena, "%s0", prefix))))
            first = name;
    }
    return first;
}

bool bind_first_input(Loader *loader, const Texture *picture) {
    Slots slots = offered_slots(loader, true);
    if (!first_picture_slot(loader, slots)) slots = offered_slots(loader, false);
    const char *name = first_picture_slot(loader, slots);
    EACH (slot, slots) {
        if (!same(slot->binding->uniform.name, name)) continue;
        bind(slot->file, slot->binding, *picture);
        /* Mipmaps cost time on every frame, so only a filter that asks for a level gets them. */
        const GlslSurvey *survey = slot->file->survey;
        if (survey &&
            survey_mentions(survey, "textureLod|texture2DLod|texture2DLodEXT|textureGrad"))
            slot->binding->filter = FILTER_MIPMAP;
    }
    EACH (slot, slots)
        EACH (pass, slot->file->passes) bind_twins(*pass);
    return name != NULL;
}

void bind_media(Loader *loader, InputPaths media) {
    Arena *arena = loader->arena;
    media = offer_to_listeners(loader, media);
    EACH (file, media)
        if (path_is_shader(file->path))
            reject(arena, SV_USAGE,
                   "%s is a second shader; render many with 'shadervid batch', or make it a buffer "
                   "with -t NAME=FILE",
                   file->path);
    /* Open samplers come first. If they are too few, MEDIA replaces the shader's own files too. */
    Slots slots = offered_slots(loader, true);
    if (slot_names(arena, slots).count < media.count) slots = offered_slots(loader, false);
    const Strings names = slot_names(arena, slots);
    const char *numbered = loader->files.at[0]->dialect->media_prefix;
    const char *first = names.count ? names.at[0] : "";
    if (numbered && !(starts_with(first, numbered) && is_digit(first[strlen(numbered)])))
        numbered = NULL;
    if (media.count > 2 && names.count == 2 && slots.at[0].binding->side)
        reject(arena, SV_USAGE,
               "a transition goes between two files, and there are %d; give --hold or --overlap to "
               "make a reel of them all, or put -o before the output",
               media.count);
    if (media.at && media.count > names.count && !numbered)
        reject(arena, SV_USAGE,
               "the shader has %d free input%s, so %s has nowhere to go; declare a sampler for it, "
               "bind it with -t NAME=FILE, or put -o before it if it is the output",
               names.count, names.count == 1 ? "" : "s", media.at[names.count].path);
    for (int i = 0; i < media.count; i++)
        bind_by_name(slots, numbered ? text_format(arena, "%s%d", numbered, i) : names.at[i],
                     media.at[i], true);
    bind_audio(loader);
    EACH (file, loader->files)
        EACH (pass, (*file)->passes) bind_twins(*pass);
}
