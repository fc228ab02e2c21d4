#include "dialect/host_inputs.h"

#include "dialect/hosts.h"
#include "dialect/matching.h"
#include "dialect/named_files.h"
#include "dialect/wiring.h"

static void bind_previous_frame(ShaderFile *file, Pass *pass, const char *name, Role role) {
    bind_target(file->loader, pass, name, file_target(file));
    if (role == ROLE_PREVIOUS_FRAME && is_final(file)) file->target->texels = TEXELS_BYTE;
}

static void bind_stock(ShaderFile *file, Binding *binding, const char *name) {
    const InputPath path = {path_join(file->arena, file->source->folder, name), false};
    if (input_exists(file->loader->inputs, path)) {
        binding->texture =
            find_texture(file->loader, (Texture){.kind = TEXTURE_FILE, .file = path, .flip = true});
        return;
    }
    const TextureKind kind = strstr(name, "noise") ? TEXTURE_NOISE : TEXTURE_PATTERN;
    binding->texture = find_texture(file->loader, (Texture){.kind = kind});
    binding->stands_in = binding->missing = path.path;
}

static void connect_sampler(ShaderFile *file, Pass *pass, Binding *binding, const HostName *row) {
    const char *name = binding->uniform.name;
    if (row->role == ROLE_PICTURE) return;
    /* Templates declare all of these, and MEDIA should pass over them. */
    if (!binding->uniform.used || row->role == ROLE_SOUND) binding->offered = false;
    if (row->role == ROLE_SOUND) {
        binding->listens = binding->wants_audio = true;
        binding->audio_layout = row->layout;
        binding->audio_width = SPECTRUM_BINS;
    }
    if (!binding->uniform.used || texture_setting(file, pass->name, name)) return;
    if (row->role == ROLE_PREVIOUS_FRAME || row->role == ROLE_PREVIOUS_FLOATS)
        bind_previous_frame(file, pass, name, row->role);
    if (row->role == ROLE_STOCK) bind_stock(file, binding, row->text);
    if (row->role == ROLE_KEYBOARD)
        bind_texture(pass, name,
                     find_texture(file->loader,
                                  (Texture){.kind = TEXTURE_KEYBOARD, .key_rows = row->key_rows}),
                     FILTER_NEAREST, WRAP_CLAMP);
}

/* GLSL Sandbox leaves the previous frame on unit 0, so its shaders give that any name. */
static void connect_lone_sampler(ShaderFile *file, Pass *pass) {
    if (file->dialect->id != DIALECT_SANDBOX || pass->bindings.count != 1 || in_filter(file) ||
        file->loader->command.media.count)
        return;
    const Binding *lone = pass->bindings.at;
    if (lone->uniform.used && !lone->texture && !lone->listens &&
        !texture_setting(file, pass->name, lone->uniform.name))
        bind_previous_frame(file, pass, lone->uniform.name, ROLE_PREVIOUS_FRAME);
}

/* A texel is that of the first picture that the pass reads, or else a pixel. */
static void find_texels(Pass *pass) {
    const Binding *first = NULL;
    EACH (binding, pass->bindings)
        if (!first && binding->uniform.used) first = binding;
    EACH (value, pass->values) {
        if (value->feed != FEED_TEXTURE_TEXEL) continue;
        if (first)
            value->sampler = first->uniform.name;
        else
            value->feed = FEED_PIXEL;
    }
}

void connect_host_inputs(ShaderFile *file, Pass *pass) {
    if (!file->survey) return;
    EACH (binding, pass->bindings) {
        const HostName *row = host_meaning(file, &binding->uniform);
        if (!binding->texture) bind_commented_picture(file, pass, binding);
        if (!binding->texture) bind_project_picture(file, pass, binding);
        if (row && !binding->texture && !binding->declared_by_dialect)
            connect_sampler(file, pass, binding, row);
        /* A directive may bind a channel that the code has yet to read. */
        if (row && survey_directives(file->survey).count) binding->declared_by_dialect = true;
    }
    connect_lone_sampler(file, pass);
    find_texels(pass);
}

void feed_channel_arrays(const ShaderFile *file, Pass *pass) {
    Arena *arena = file->arena;
    for (const HostName *row = host_names; row->names; row++) {
        if (row->role != ROLE_PER_CHANNEL) continue;
        bool is_whole = false;
        EACH (value, pass->values)
            if (same(value->uniform.name, row->names))
                is_whole = !value->feed && host_meaning(file, &value->uniform);
        if (is_whole) split_array(arena, pass, row->names);
        for (int i = 0; i < 10; i++)
            feed_from_sampler(pass, text_format(arena, "%s[%d]", row->names, i), row->feed,
                              text_format(arena, "iChannel%d", i));
    }
}
