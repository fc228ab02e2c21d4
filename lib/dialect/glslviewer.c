#include "dialect/glslviewer.h"

#include "base/bounds.h"
#include "dialect/passes.h"
#include "dialect/wiring.h"

#define ALWAYS_DEFINED "PLATFORM_LINUX"
#define DEFINED_IN_MAIN ALWAYS_DEFINED "|GLSLVIEWER=352|MODEL_VERTEX_TEXCOORD=v_texcoord"

static void refuse_unsupported(const ShaderFile *file) {
    const Strings conditions = survey_conditions(file->survey);
    EACH (name, conditions) {
        const char *feature =
            starts_with(*name, "PYRAMID_") || starts_with(*name, "CONVOLUTION_PYRAMID") ? "pyramids"
            : starts_with(*name, "FLOOD_")                                              ? "floods"
            : starts_with(*name, "SCENE_BUFFER_") || word_in(*name, "BACKGROUND|FLOOR")
                ? "3D models"
                : NULL;
        if (feature && !survey_has_macro(file->survey, *name))
            reject_at(file->arena, SV_SHADER, (Place){file->source, 0},
                      "the shader tests %s, and glslViewer's %s are not supported", *name, feature);
    }
}

/* `uniform sampler2D u_buffer0; // 512x512` fixes a buffer's size, and `// 0.5` scales it. */
static void read_size_comment(Arena *arena, const Pass *pass, RenderTarget *target) {
    const Binding *binding = pass_binding(pass, target->name);
    if (!binding || binding->uniform.host) return;
    const char *at = binding->uniform.place.source->text + binding->uniform.place.offset;
    const char *comment = strstr(text_slice(arena, at, strcspn(at, "\n")), "//");
    if (!comment) return;
    comment += 2 + strspn(comment + 2, " \t");
    const char *word = text_slice(arena, comment, strcspn(comment, " \t"));
    double scale = 0;
    if (strchr(word, 'x'))
        parse_grid(word, &target->size);
    else if (parse_real(word, &scale) && scale > 0)
        target->scale = scale;
}

/* glslViewer blends its picture over black. One that is read back holds state, and stays as it is.
 */
static bool shows_over_black(const ShaderFile *file) {
    const Settings *settings = &file->loader->scene->settings;
    EACH (texture, settings->textures)
        if (same(texture->source.path, "self")) return false;
    return is_final(file) && !file->host && settings->alpha != SWITCH_ON;
}

static Pass *add_variant(ShaderFile *file, const char *name, const char *defines, bool is_last) {
    return add_pass(file, (PassRecipe){.name = name,
                                       .prelude = "main",
                                       .declarations = is_last && shows_over_black(file)
                                                           ? "#define SV_OVER_BLACK\n"
                                                           : NULL,
                                       .define = defines,
                                       .include_once = true,
                                       .flat = name != NULL});
}

static void add_buffers(ShaderFile *file, const char *macro, const char *sampler) {
    Arena *arena = file->arena;
    for (int i = 0; i < LIMIT_PASSES; i++) {
        const char *name = text_format(arena, "%s%d", macro, i);
        if (!strings_have(survey_conditions(file->survey), name)) continue;
        Pass *pass = add_variant(file, name, text_format(arena, ALWAYS_DEFINED "|%s", name), false);
        pass->target = add_target(file->loader, text_format(arena, "%s%d", sampler, i));
    }
}

static void feed_stream_facts(Arena *arena, Pass *pass) {
    static const struct {
        const char *suffix;
        Feed feed;
    } facts[] = {{"Time", FEED_TEXTURE_TIME},
                 {"Fps", FEED_TEXTURE_FPS},
                 {"Duration", FEED_TEXTURE_DURATION},
                 {"CurrentFrame", FEED_TEXTURE_FRAME},
                 {"TotalFrames", FEED_TEXTURE_FRAMES}};
    EACH (binding, pass->bindings)
        for (int i = 0; i < COUNT(facts); i++)
            feed_from_sampler(pass,
                              text_format(arena, "%s%s", binding->uniform.name, facts[i].suffix),
                              facts[i].feed, binding->uniform.name);
}

static void build(ShaderFile *file) {
    refuse_unsupported(file);
    add_buffers(file, "BUFFER_", "u_buffer");
    add_buffers(file, "DOUBLE_BUFFER_", "u_doubleBuffer");
    const bool has_post = strings_have(survey_conditions(file->survey), "POSTPROCESSING");
    Pass *scene = add_variant(file, NULL, DEFINED_IN_MAIN, !has_post);
    if (has_post) {
        scene->target = add_target(file->loader, "u_scene");
        add_variant(file, "POSTPROCESSING", DEFINED_IN_MAIN "|POSTPROCESSING", true);
    }
    EACH (pass, file->passes) {
        feed_stream_facts(file->arena, *pass);
        EACH (writer, file->passes) {
            RenderTarget *target = (*writer)->target;
            if (!target) continue;
            bind_target(file->loader, *pass, target->name, target);
            read_size_comment(file->arena, *pass, target);
        }
    }
}

const Dialect glslviewer_dialect = {.id = DIALECT_GLSLVIEWER,
                                    .version = 110,
                                    .filter = FILTER_LINEAR,
                                    .wrap = WRAP_REPEAT,
                                    .media_prefix = "u_tex",
                                    .build = build};
