#include "dialect/passes.h"

#include "base/bounds.h"
#include "dialect/hosts.h"
#include "dialect/matching.h"
#include "dialect/sources.h"
#include "dialect/wiring.h"

const char *sampler_type(Shape shape) {
    return shape == SHAPE_CUBE ? "samplerCube" : shape == SHAPE_3D ? "sampler3D" : "sampler2D";
}

static Shape shape_of(const GlslUniform *uniform) {
    return (Shape)(word_index(uniform->type_name, "sampler2D|samplerCube|sampler3D") + 1);
}

/* Both stages may declare one uniform, and -t may declare a sampler that the host has already. */
static bool merge_known(Pass *pass, const GlslUniform *uniform) {
    const bool is_spare = uniform->host && !uniform->used;
    GlslUniform *known = NULL;
    EACH (binding, pass->bindings)
        if (same(binding->uniform.printed, uniform->printed) ||
            (is_spare && same(binding->uniform.name, uniform->name)))
            known = &binding->uniform;
    EACH (value, pass->values)
        if (same(value->uniform.printed, uniform->printed)) known = &value->uniform;
    if (known) known->used |= uniform->used;
    return known != NULL;
}

/* The film's length. A shader's own uniform or input of that name is a parameter like any other. */
static bool is_duration(const GlslUniform *uniform) {
    return uniform->host && same(uniform->name, "duration") && !uniform->place.source->has_inputs;
}

static void add_uniforms(const ShaderFile *file, Pass *pass, const GlslUnit *unit) {
    const Host *host = file->host;
    const Filter filter = host && host->filter ? host->filter : file->dialect->filter;
    const Wrap wrap = host && host->wrap ? host->wrap : file->dialect->wrap;
    EACH (uniform, unit->uniforms) {
        const bool renderers = uniform->host && starts_with(uniform->name, "sv_");
        if (renderers || (is_duration(uniform) && !uniform->used) || merge_known(pass, uniform))
            continue;
        if (uniform->base == TYPE_OPAQUE) {
            PUSH(file->arena, pass->bindings,
                 (Binding){.uniform = *uniform,
                           .shape = shape_of(uniform),
                           .filter = filter,
                           .wrap = wrap,
                           .offered = uniform->used || !uniform->host});
            continue;
        }
        const HostName *meaning = host_meaning(file, uniform);
        Feed feed = meaning && meaning->role == ROLE_UNIFORM ? meaning->feed : FEED_NONE;
        if (is_duration(uniform)) feed = FEED_DURATION;
        PUSH(file->arena, pass->values, (Value){.uniform = *uniform, .feed = feed});
    }
}

static void declare_sampler(const ShaderFile *file, const char *pass, const char *name,
                            const char *given, Builder *out) {
    Arena *arena = file->arena;
    const char *size = text_format(arena, "%sResolution", name);
    const TextureSetting *setting = texture_setting(file, pass, name);
    const char *declarator = text_format(arena, " %s;", name);
    if (setting && !strstr(given, declarator) && !strstr(built(out), declarator))
        append_format(arena, out, "uniform %s %s;\n", sampler_type(setting->shape), name);
    if (!strstr(built(out), text_format(arena, " %s;", size)))
        append_format(arena, out, "uniform vec2 %s;\n", size);
}

/* Each name declares a uniform, so translating refuses a shader that has more than these. */
static void add_sampler_name(Arena *arena, Strings *names, const char *name) {
    if (names->count <= LIMIT_UNIFORMS && !strpbrk(name, "[]. ") && !strings_have(*names, name))
        PUSH(arena, *names, name);
}

static Strings sampler_names(const ShaderFile *file) {
    Arena *arena = file->arena;
    Strings names = {0};
    if (!file->survey) return names;
    EACH (setting, file->pragmas.textures) add_sampler_name(arena, &names, setting->name);
    EACH (setting, file->loader->command.textures) add_sampler_name(arena, &names, setting->name);
    const Strings declared = survey_samplers(file->survey);
    for (int i = 0; i < MIN(declared.count, 256); i++)
        add_sampler_name(arena, &names, declared.at[i]);
    return names;
}

/* -t declares its sampler, and every sampler has a NAMEResolution. */
static const char *declarations_for(const ShaderFile *file, const PassRecipe *recipe) {
    const char *extras = file->extras.declarations;
    const char *given = text_format(file->arena, "%s%s", extras ? extras : "",
                                    recipe->declarations ? recipe->declarations : "");
    Builder out = {0};
    const Strings names = sampler_names(file);
    EACH (name, names) declare_sampler(file, recipe->name, *name, given, &out);
    return text_format(file->arena, "%s%s", built(&out), given);
}

static void add_vertex_stage(ShaderFile *file, Pass *pass, const PassRecipe *recipe,
                             GlslRequest request) {
    Loader *loader = file->loader;
    const Settings *own = loader->files.at[0] == file ? &loader->scene->settings : &file->pragmas;
    pass->mesh = own->mesh.width ? own->mesh : (Size){1, 1};
    if (own->vertex.path) settings_blame(file->arena->log, own, "vertex");
    request.source = own->vertex.path ? load_source(loader, own->vertex) : recipe->vertex;
    if (!request.source && own->mesh.width) {
        settings_blame(file->arena->log, own, "mesh");
        reject(file->arena, SV_USAGE,
               "--mesh needs a vertex shader to move it; name one with --vertex");
    }
    if (!request.source) return;
    request.stage = SHADER_VERTEX;
    request.prelude = "vertex";
    request.host_names = host_declarations(file, SHADER_VERTEX, request.declarations);
    request.common = NULL; /* it may use what only fragments have */
    pass->vertex = glsl_translate(file->arena, &request);
}

Pass *make_pass(ShaderFile *file, PassRecipe recipe) {
    Arena *arena = file->arena;
    if (++file->loader->pass_count > LIMIT_PASSES)
        reject(arena, SV_INPUT, "the shader has more than the limit of %d passes%s", LIMIT_PASSES,
               file->loader->scene->settings.then.count ? "; each --then takes two or more" : "");
    if (!recipe.name) recipe.name = file->name;
    if (!recipe.vertex) recipe.vertex = file->extras.vertex;
    Pass *pass = NEW(arena, Pass);
    *pass = (Pass){.name = recipe.name, .steps = 1};
    GlslRequest request = request_for(file, recipe.source ? recipe.source : file->source);
    if (recipe.common) request.common = recipe.common;
    if (recipe.define) request.host_defines = text_split(arena, recipe.define, '|');
    request.prelude = recipe.prelude;
    request.declarations = declarations_for(file, &recipe);
    request.include_once = recipe.include_once;
    if (!recipe.flat) add_vertex_stage(file, pass, &recipe, request);
    if (pass->vertex) request.varyings = pass->vertex->varyings;
    request.entry_may_be_macro = recipe.entry_may_be_macro;
    request.has_vertex_stage = pass->vertex != NULL;
    request.may_hoist = !pass->vertex;
    request.host_names = host_declarations(file, SHADER_FRAGMENT, request.declarations);
    pass->fragment = glsl_translate(arena, &request);
    PUSH(arena, file->loader->translations, (Translation){pass, file, request});

    add_uniforms(file, pass, pass->fragment);
    if (pass->vertex) add_uniforms(file, pass, pass->vertex);
    EACH (binding, pass->bindings) {
        const char *name = binding->uniform.name;
        feed_from_sampler(pass, text_format(arena, "%sResolution", name), FEED_TEXTURE_SIZE, name);
    }
    EACH (uniform, file->extras.defaults) set_default(arena, pass, uniform->name, uniform->values);
    return pass;
}

Pass *add_pass(ShaderFile *file, PassRecipe recipe) {
    Pass *pass = make_pass(file, recipe);
    PUSH(file->arena, file->passes, pass);
    return pass;
}

const GlslUnit *translate_view(Loader *loader, Pass *pass, const View *view) {
    const Translation *first = loader->translations.at;
    while (first->pass != pass) first++;
    GlslRequest request = first->request;
    request.view = view;
    const GlslUnit *unit = glsl_translate(loader->arena, &request);
    if (unit) add_uniforms(first->file, pass, unit);
    return unit;
}

Pass *make_own_pass(Loader *loader, const char *name, const char *source_name, const char *prelude,
                    const char *declarations) {
    static const Dialect plain = {
        .id = DIALECT_GLSL, .version = 300, .filter = FILTER_LINEAR, .wrap = WRAP_CLAMP};
    Arena *arena = loader->arena;
    ShaderFile *file = NEW(arena, ShaderFile);
    *file = (ShaderFile){.loader = loader,
                         .arena = arena,
                         .dialect = &plain,
                         .name = name,
                         .source = source_new(arena, source_name, NULL, "")};
    Pass *pass = make_pass(file, (PassRecipe){.prelude = prelude,
                                              .declarations = declarations,
                                              .common = file->source,
                                              .flat = true});
    pass->is_copy = true;
    return pass;
}

Pass *make_copy_pass(Loader *loader, RenderTarget *target) {
    Pass *pass = make_own_pass(loader, "output", loader->files.at[0]->source->name,
                               target->cube ? "panorama" : "copy", NULL);
    bind_target(loader, pass, "picture", target);
    return pass;
}
