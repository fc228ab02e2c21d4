#include "dialect/load.h"

#include "base/bounds.h"
#include "dialect/cases.h"
#include "dialect/check.h"
#include "dialect/controls.h"
#include "dialect/detect.h"
#include "dialect/finish.h"
#include "dialect/host_inputs.h"
#include "dialect/hosts.h"
#include "dialect/keyed.h"
#include "dialect/named_files.h"
#include "dialect/order.h"
#include "dialect/passes.h"
#include "dialect/reel.h"
#include "dialect/sources.h"
#include "dialect/textures.h"
#include "dialect/uniforms.h"
#include "dialect/view.h"
#include "dialect/vscode.h"
#include "dialect/wiring.h"
#include "options/apply.h"

static void read_pragmas(const ShaderFile *file, Settings *settings) {
    const GlslPragmas pragmas = glsl_pragmas(file->arena, file->source);
    EACH (pragma, pragmas)
        if (!pragma->is_test)
            settings_apply_pragma(
                file->arena, settings, pragma->text,
                (Origin){file->source->folder, place_name(file->arena, pragma->place), false});
    const Settings *command = &file->loader->command;
    if (!command->test_case || !is_final(file)) return;
    apply_case(file->arena, file->source, command->test_case, settings);
    /* These three choose the frames and cannot go together, so any overrides all. */
    if (command->frames || is_given(command->time) || command->sheet.width) {
        settings->frames = NULL;
        settings->time = (Rational){0};
        settings->time_is_share = false;
    }
}

static void note_named_files(Loader *loader, const Settings *settings) {
    Strings *named = &loader->inputs->named;
    EACH (texture, settings->textures)
        if (texture->text.font_is_file)
            PUSH(loader->arena, *named, texture->text.font.path);
        else if (!same(texture->source.path, "self") && !texture->text.words)
            PUSH(loader->arena, *named, texture->source.path);
    EACH (filter, settings->then) PUSH(loader->arena, *named, filter->path);
    const InputPath files[] = {settings->audio, settings->vertex, settings->common};
    for (int i = 0; i < COUNT(files); i++)
        if (files[i].path) PUSH(loader->arena, *named, files[i].path);
    EACH (file, settings->key_files) PUSH(loader->arena, *named, file->path);
}

static void load_common(Loader *loader, const Settings *settings) {
    loader->common = NULL;
    if (!settings->common.path) return;
    settings_blame(loader->arena->log, settings, "common");
    loader->common = load_source(loader, settings->common);
}

/* The final pass's pragmas, with the command line over them, are the scene's settings. */
static void settle_settings(ShaderFile *file, bool has_pragmas) {
    Loader *loader = file->loader;
    Settings *settings = &loader->scene->settings;
    *settings = settings_empty();
    if (has_pragmas) read_pragmas(file, settings);
    settings_apply_all(file->arena, settings, loader->arguments);
    check_include_folders(loader);
    load_common(loader, settings);
}

/* A filter has its own common text, and not the shader's. */
static void settle_filter(ShaderFile *file) {
    load_common(file->loader, &file->pragmas);
    EACH (given, file->pragmas.given)
        if (same(given->name, "common")) given->needs |= PER_FILE;
}

static ShaderFile *open_file(Loader *loader, InputPath path) {
    if (loader->files.count >= LIMIT_PASSES)
        reject(loader->arena, SV_INPUT, "the shader has more than the limit of %d passes",
               LIMIT_PASSES);
    ShaderFile *file = NEW(loader->arena, ShaderFile);
    *file = (ShaderFile){.loader = loader,
                         .arena = loader->arena,
                         .source = load_source(loader, path),
                         .identity = path_resolve(loader->arena, path.path),
                         .name = path_stem(loader->arena, path.path),
                         .pragmas = settings_empty()};
    PUSH(loader->arena, loader->files, file);
    if (!loader->head) loader->head = file;
    file->head = loader->head;
    const bool is_glsl = !text_is_json(file->source);
    if (is_glsl) read_pragmas(file, &file->pragmas);
    EACH (texture, file->pragmas.textures)
        if (!texture->source.trusted && path_is_url(texture->source.path))
            texture->source = named_file(file, (Place){file->source, 0}, texture->source.path);
    note_named_files(loader, &file->pragmas);
    loader->scene->has_export |= !is_glsl;
    loader->scene->is_export |= !is_glsl && is_final(file);
    if (!is_final(file)) PUSH(loader->arena, loader->scene->input_pragmas, &file->pragmas);
    if (is_final(file))
        settle_settings(file, is_glsl);
    else if (file->head == file)
        settle_filter(file);
    if (is_glsl) {
        const GlslRequest request = request_for(file, file->source);
        file->survey = glsl_survey(file->arena, &request);
        read_directives(file);
        note_named_files(loader, &file->pragmas);
    }
    file->dialect = detect_dialect(file, is_final(file) ? loader->scene->settings.dialect
                                                        : file->pragmas.dialect);
    file->host = detect_host(file);
    return file;
}

static BufferLoader load_buffer;

static void apply_settings(ShaderFile *file, Pass *pass) {
    connect_host_inputs(file, pass);
    apply_uniforms(file, pass);
    feed_channel_arrays(file, pass);
    apply_textures(file, pass, load_buffer);
}

static void build_file(ShaderFile *file) {
    file->dialect->build(file);
    EACH (pass, file->passes) apply_settings(file, *pass);
    if (file->sound) apply_settings(file, file->sound);
}

static RenderTarget *load_buffer(Loader *loader, const TextureSetting *setting) {
    const char *identity = path_resolve(loader->arena, setting->source.path);
    ShaderFile *file = NULL;
    EACH (known, loader->files)
        if ((*known)->head == loader->head && same((*known)->identity, identity)) file = *known;
    if (!file) {
        file = open_file(loader, setting->source);
        file_target(file);
        build_file(file);
    }
    if (setting->ordered) file->order = setting->order;
    if (setting->steps) file->steps = setting->steps;
    return file_target(file);
}

/* --audio may name a shader that defines mainSound(), such as a Sound tab saved on its own. */
static void load_sound(Loader *loader) {
    Scene *scene = loader->scene;
    const InputPath audio = scene->settings.audio;
    if (scene->settings.no_audio) return;
    if (!audio.path) scene->sound = loader->files.at[0]->sound;
    if (!audio.path || !path_is_shader(audio.path)) return;
    settings_blame(loader->arena->log, &scene->settings, "audio");
    ShaderFile *file = open_file(loader, audio);
    build_file(file);
    settings_blame(loader->arena->log, &scene->settings, "audio");
    if (!file->sound)
        reject(loader->arena, SV_SHADER, "--audio: %s defines no mainSound()", audio.path);
    log_blame(loader->arena->log, NULL);
    file->passes.count = 0;
    scene->sound = file->sound;
}

static void load_media(Loader *loader) {
    const InputPaths media = loader->command.media;
    const bool is_reel = asks_for_reel(&loader->scene->settings) && media.count;
    if (is_reel) bind_reel(loader, media);
    bind_media(loader, is_reel ? (InputPaths){0} : media);
}

/* Each --then is loaded as a shader of its own. Returns the last one's target, or NULL. */
static RenderTarget *load_filters(Loader *loader) {
    Scene *scene = loader->scene;
    RenderTarget *last = NULL;
    EACH (path, scene->settings.then) {
        const Texture *input = filter_input(loader, last);
        loader->head = NULL;
        if (!path->trusted) settings_blame(loader->arena->log, &scene->settings, "then");
        ShaderFile *file = open_file(loader, *path);
        build_file(file);
        if (!bind_first_input(loader, input))
            reject(loader->arena, SV_USAGE,
                   "--then %s: it has no input for the picture; declare a sampler2D and read it",
                   path->path);
        last = file_target(file);
        order_passes(file, &scene->filters);
    }
    loader->head = loader->files.at[0];
    return last;
}

/* A final pass that is read becomes a buffer, and a plain copy of it is the picture. */
static void choose_image(Loader *loader) {
    ShaderFile *top = loader->files.at[0];
    Scene *scene = loader->scene;
    const int asked = scene->settings.draft == SWITCH_ON ? 1 : scene->settings.samples;
    scene->samples = asked ? asked : top->dialect->id == DIALECT_PIXEL ? 3 : 1;
    if (!top->target) {
        scene->image = top->passes.at[--top->passes.count];
    } else {
        if (asked > 1 || scene->settings.motion_blur > 1)
            warn(loader->arena->log, SV_USAGE,
                 "%s reads its own picture, so it is sampled once and not blurred",
                 top->source->name);
        scene->samples = scene->settings.motion_blur = 1;
        scene->image = make_copy_pass(loader, top->target);
        const RenderTarget *target = top->target;
        if (!target->rule && !target->size.width && target->scale == 1)
            scene->image->bindings.at[0].filter = FILTER_NEAREST;
    }
    scene->image->kind = PASS_IMAGE;
}

static void note_use(Loader *loader) {
    if (loader->scene->heard) loader->scene->heard->in_use = true;
    const Passes passes = scene_passes(loader->arena, loader->scene);
    EACH (pass, passes)
        EACH (value, (*pass)->values)
            loader->scene->reads_mouse |= value->uniform.used && feed_is_mouse(value->feed);
    EACH (pass, passes)
        EACH (binding, (*pass)->bindings) {
            Texture *texture = binding->texture;
            if (!texture) continue;
            texture->in_use = true;
            loader->scene->reads_keyboard |=
                texture->kind == TEXTURE_KEYBOARD && binding->uniform.used;
            texture->mipmapped |= binding->filter == FILTER_MIPMAP && binding->uniform.used;
            if (texture->target) texture->target->mipmapped |= texture->mipmapped;
        }
}

Scene *scene_load(Inputs *inputs, NamedValues arguments, InputPath shader, bool *has_entry) {
    Arena *arena = inputs->arena;
    Loader *loader = NEW(arena, Loader);
    *loader = (Loader){.arena = arena,
                       .inputs = inputs,
                       .scene = NEW(arena, Scene),
                       .arguments = arguments,
                       .command = settings_empty()};
    loader->has_entry = has_entry;
    settings_apply_all(arena, &loader->command, arguments);
    note_named_files(loader, &loader->command);
    if (loader->command.confine) inputs_confine(inputs, loader->command.confine);

    ShaderFile *top = open_file(loader, shader);
    build_file(top);
    load_sound(loader);
    load_media(loader);
    RenderTarget *filtered = load_filters(loader);
    apply_controls(loader);
    apply_key_files(loader);
    apply_eases(loader);
    check_settings(loader);
    choose_image(loader);
    order_passes(top, &loader->scene->buffers);
    add_finish(loader, filtered);
    note_use(loader); /* an input sets the film's size and length, whatever is shown */
    choose_view(loader);
    note_use(loader);
    loader->scene->dialect = word_at(arena, DIALECT_WORDS, (int)top->dialect->id - 1);
    loader->scene->host = host_name_of(top);
    return loader->scene;
}
