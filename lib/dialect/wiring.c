#include "dialect/wiring.h"

#include "base/bounds.h"

RenderTarget *add_target(Loader *loader, const char *name) {
    Scene *scene = loader->scene;
    if (scene->targets.count >= LIMIT_PASSES)
        reject(loader->arena, SV_INPUT, "the shader has more than the limit of %d buffers",
               LIMIT_PASSES);
    RenderTarget *target = NEW(loader->arena, RenderTarget);
    *target = (RenderTarget){.name = name, .index = scene->targets.count, .scale = 1};
    target->in_filter = in_filter(loader->head);
    PUSH(loader->arena, scene->targets, target);
    return target;
}

RenderTarget *file_target(ShaderFile *file) {
    if (!file->target) file->target = add_target(file->loader, file->name);
    return file->target;
}

static bool same_ratio(Rational a, Rational b) { return a.num == b.num && a.den == b.den; }

static bool same_path(InputPath a, InputPath b) {
    return a.path ? same(a.path, b.path) && a.trusted == b.trusted : !b.path;
}

static bool textures_alike(const Texture *a, const Texture *b) {
    return !a->in_reel && a->kind == b->kind && a->shape == b->shape && a->target == b->target &&
           a->faces == b->faces && a->key_rows == b->key_rows && same_path(a->file, b->file) &&
           a->stock == b->stock && a->fit == b->fit && a->size.width == b->size.width &&
           a->size.height == b->size.height &&
           (a->kind != TEXTURE_TEXT ||
            (same(a->text.words, b->text.words) && same_path(a->text.font, b->text.font))) &&
           a->flip == b->flip && a->red_only == b->red_only && same_ratio(a->start, b->start) &&
           same_ratio(a->fps, b->fps) && a->audio_layout == b->audio_layout &&
           a->audio_width == b->audio_width;
}

Texture *find_texture(Loader *loader, Texture wanted) {
    Scene *scene = loader->scene;
    if (!wanted.shape) wanted.shape = SHAPE_2D;
    if (!is_given(wanted.start)) wanted.start = whole(0);
    EACH (known, scene->textures) {
        if (!textures_alike(*known, &wanted)) continue;
        (*known)->from_command |= wanted.from_command;
        (*known)->from_media |= wanted.from_media;
        return *known;
    }
    Texture *texture = NEW(loader->arena, Texture);
    *texture = wanted;
    texture->index = scene->textures.count;
    PUSH(loader->arena, scene->textures, texture);
    return texture;
}

void bind_texture(Pass *pass, const char *name, Texture *texture, Filter filter, Wrap wrap) {
    EACH (binding, pass->bindings) {
        if (!same(binding->uniform.name, name) || binding->shape != texture->shape) continue;
        binding->texture = texture;
        if (filter) binding->filter = filter;
        if (wrap) binding->wrap = wrap;
    }
}

void bind_target(Loader *loader, Pass *pass, const char *name, RenderTarget *target) {
    const Texture wanted = {
        .kind = TEXTURE_TARGET, .target = target, .shape = target->cube ? SHAPE_CUBE : SHAPE_2D};
    bind_texture(pass, name, find_texture(loader, wanted), FILTER_UNSET, WRAP_UNSET);
}

void feed_from_sampler(Pass *pass, const char *name, Feed feed, const char *sampler) {
    EACH (value, pass->values) {
        if (!same(value->uniform.name, name) || value->feed) continue;
        value->feed = feed;
        value->sampler = sampler;
    }
}

void set_key(Arena *arena, Value *value, Key key) {
    Track track = {.width = value_count(value)};
    PUSH(arena, track.keys, key);
    value->feed = FEED_KEYS;
    value->tracks = (Tracks){0};
    PUSH(arena, value->tracks, track);
}

void set_default(Arena *arena, Pass *pass, const char *name, Numbers numbers) {
    EACH (value, pass->values) {
        if (!same(value->uniform.name, name) || !numbers.count) continue;
        double *filled = NEW_ARRAY(arena, double, value_count(value));
        for (int i = 0; i < value_count(value); i++)
            filled[i] = i < numbers.count    ? numbers.at[i]
                        : numbers.count == 1 ? numbers.at[0]
                                             : i == 3;
        set_key(arena, value, (Key){0, filled});
    }
}

void split_array(Arena *arena, Pass *pass, const char *name) {
    for (int i = pass->values.count - 1; i >= 0; i--) {
        const Value array = pass->values.at[i];
        if (!same(array.uniform.name, name)) continue;
        for (int index = 0; index < array.uniform.length; index++) {
            Value element = {.uniform = array.uniform,
                             .feed = array.feed == FEED_KEYS ? FEED_KEYS : FEED_NONE};
            element.uniform.name = text_format(arena, "%s[%d]", name, index);
            element.uniform.printed = text_format(arena, "%s[%d]", array.uniform.printed, index);
            element.uniform.length = 0;
            element.uniform.initialised = true; /* no warning for each of the rest */
            const int width = value_count(&element);
            element.tracks = tracks_slice(arena, array.tracks, index * width, width);
            if (index)
                PUSH(arena, pass->values, element);
            else
                pass->values.at[i] = element;
        }
    }
}
