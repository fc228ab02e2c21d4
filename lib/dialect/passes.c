/* Making passes, targets and textures. */
#include "base/bounds.h"
#include "dialect/dialect.h"

/* Fed in every dialect, after the dialect's own names. */
static const FeedRow standard_feeds[] = {{"time", FEED_TIME},
                                         {"resolution", FEED_RESOLUTION},
                                         {"frame", FEED_FRAME},
                                         {"time_delta", FEED_DELTA},
                                         {0}};

static Feed feed_named(const FeedRow *rows, const char *name) {
    for (; rows && rows->names; rows++)
        if (word_in(name, rows->names)) return rows->feed;
    return FEED_NONE;
}

const char *sampler_type(Shape shape) {
    return shape == SHAPE_CUBE ? "samplerCube" : shape == SHAPE_3D ? "sampler3D" : "sampler2D";
}

static Shape shape_of(const GlslUniform *uniform) {
    return (Shape)(word_index(uniform->type_name, "sampler2D|samplerCube|sampler3D") + 1);
}

/* Both stages may declare one uniform. */
static bool merge_known(Pass *pass, const GlslUniform *uniform) {
    GlslUniform *known = NULL;
    EACH (binding, pass->bindings)
        if (same(binding->uniform.printed, uniform->printed)) known = &binding->uniform;
    EACH (value, pass->values)
        if (same(value->uniform.printed, uniform->printed)) known = &value->uniform;
    if (known) known->used |= uniform->used;
    return known != NULL;
}

static void add_uniforms(const ShaderFile *file, Pass *pass, const GlslUnit *unit) {
    const Dialect *dialect = file->dialect;
    EACH (uniform, unit->uniforms) {
        const bool renderers = uniform->host && starts_with(uniform->name, "sv_");
        if (renderers || merge_known(pass, uniform)) continue;
        if (uniform->base == TYPE_OPAQUE) {
            PUSH(file->arena, pass->bindings,
                 (Binding){.uniform = *uniform,
                           .shape = shape_of(uniform),
                           .filter = dialect->filter,
                           .wrap = dialect->wrap,
                           .offered = uniform->used || !uniform->host});
            continue;
        }
        Feed feed = feed_named(dialect->feeds, uniform->name);
        if (!feed) feed = feed_named(standard_feeds, uniform->name);
        PUSH(file->arena, pass->values, (Value){.uniform = *uniform, .feed = feed});
    }
}

static void declare_sampler(const ShaderFile *file, const char *pass, const char *name,
                            const char *given, Builder *out) {
    Arena *arena = file->arena;
    const char *size = text_format(arena, "%sResolution", name);
    if (!file->survey || strpbrk(name, "[]. ")) return;
    const TextureSetting *setting = texture_setting(file, pass, name);
    const char *declarator = text_format(arena, " %s;", name);
    if (setting && !strstr(given, declarator) && !strstr(built(out), declarator))
        append_format(arena, out, "uniform %s %s;\n", sampler_type(setting->shape), name);
    if (!strstr(built(out), text_format(arena, " %s;", size)))
        append_format(arena, out, "uniform vec2 %s;\n", size);
}

/* -t declares its sampler, and every sampler has a NAMEResolution. */
static const char *declarations_for(const ShaderFile *file, const PassRecipe *recipe) {
    const char *given = recipe->declarations ? recipe->declarations : "";
    Builder out = {0};
    EACH (setting, file->pragmas.textures)
        declare_sampler(file, recipe->name, setting->name, given, &out);
    EACH (setting, file->loader->command.textures)
        declare_sampler(file, recipe->name, setting->name, given, &out);
    const Strings samplers = file->survey ? survey_samplers(file->survey) : (Strings){0};
    for (int i = 0; i < MIN(samplers.count, 256); i++)
        declare_sampler(file, recipe->name, samplers.at[i], given, &out);
    return text_format(file->arena, "%s%s", built(&out), given);
}

static void add_vertex_stage(ShaderFile *file, Pass *pass, const PassRecipe *recipe,
                             GlslRequest request) {
    Loader *loader = file->loader;
    const Settings *own = loader->files.at[0] == file ? &loader->scene->settings : &file->pragmas;
    pass->mesh = own->mesh.width ? own->mesh : (Size){1, 1};
    request.source = own->vertex.path ? load_source(loader, own->vertex) : recipe->vertex;
    if (!request.source && own->mesh.width)
        reject(file->arena, SV_USAGE,
               "--mesh needs a vertex shader to move it; name one with --vertex");
    if (!request.source) return;
    request.stage = SHADER_VERTEX;
    request.prelude = "vertex";
    request.common = NULL; /* it may use what only fragments have */
    pass->vertex = glsl_translate(file->arena, &request);
}

Pass *make_pass(ShaderFile *file, PassRecipe recipe) {
    Arena *arena = file->arena;
    if (++file->loader->pass_count > LIMIT_PASSES)
        reject(arena, SV_INPUT, "the shader has more than the limit of %d passes", LIMIT_PASSES);
    if (!recipe.name) recipe.name = file->name;
    Pass *pass = NEW(arena, Pass);
    *pass = (Pass){.name = recipe.name, .steps = 1};
    GlslRequest request = request_for(file, recipe.source ? recipe.source : file->source);
    if (recipe.common) request.common = recipe.common;
    if (recipe.define) {
        const Strings defines = text_split(arena, recipe.define, '|');
        EACH (define, defines) PUSH(arena, request.defines, *define);
    }
    request.prelude = recipe.prelude;
    request.declarations = declarations_for(file, &recipe);
    request.include_once = recipe.include_once;
    if (!recipe.flat) add_vertex_stage(file, pass, &recipe, request);
    if (pass->vertex) request.varyings = pass->vertex->varyings;
    request.may_hoist = !pass->vertex;
    pass->fragment = glsl_translate(arena, &request);

    add_uniforms(file, pass, pass->fragment);
    if (pass->vertex) add_uniforms(file, pass, pass->vertex);
    EACH (binding, pass->bindings) {
        const char *name = binding->uniform.name;
        feed_from_sampler(pass, text_format(arena, "%sResolution", name), FEED_TEXTURE_SIZE, name);
    }
    return pass;
}

Pass *add_pass(ShaderFile *file, PassRecipe recipe) {
    Pass *pass = make_pass(file, recipe);
    PUSH(file->arena, file->passes, pass);
    return pass;
}

RenderTarget *add_target(Loader *loader, const char *name) {
    Scene *scene = loader->scene;
    if (scene->targets.count >= LIMIT_PASSES)
        reject(loader->arena, SV_INPUT, "the shader has more than the limit of %d buffers",
               LIMIT_PASSES);
    RenderTarget *target = NEW(loader->arena, RenderTarget);
    *target = (RenderTarget){.name = name, .index = scene->targets.count, .scale = 1};
    PUSH(loader->arena, scene->targets, target);
    return target;
}

static bool same_ratio(Rational a, Rational b) { return a.num == b.num && a.den == b.den; }

static bool textures_alike(const Texture *a, const Texture *b) {
    return a->kind == b->kind && a->shape == b->shape && a->target == b->target &&
           (a->kind != TEXTURE_FILE ||
            (same(a->file.path, b->file.path) && a->file.trusted == b->file.trusted)) &&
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

void set_default(Arena *arena, Pass *pass, const char *name, Numbers numbers) {
    EACH (value, pass->values) {
        if (!same(value->uniform.name, name) || !numbers.count) continue;
        double *filled = NEW_ARRAY(arena, double, value_count(value));
        for (int i = 0; i < value_count(value); i++)
            filled[i] = i < numbers.count    ? numbers.at[i]
                        : numbers.count == 1 ? numbers.at[0]
                                             : i == 3;
        value->feed = FEED_KEYS;
        value->keys.count = 0;
        PUSH(arena, value->keys, (Key){0, filled});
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
            EACH (key, array.keys)
                PUSH(arena, element.keys,
                     (Key){key->time, key->numbers + index * value_count(&element)});
            if (index)
                PUSH(arena, pass->values, element);
            else
                pass->values.at[i] = element;
        }
    }
}
