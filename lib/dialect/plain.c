#include "dialect/plain.h"

#include "dialect/matching.h"
#include "dialect/passes.h"
#include "dialect/wiring.h"

static void build_pixel(ShaderFile *file) { add_pass(file, (PassRecipe){.prelude = "pixel"}); }

const Dialect pixel_dialect = {.id = DIALECT_PIXEL,
                               .version = 300,
                               .filter = FILTER_LINEAR,
                               .wrap = WRAP_CLAMP,
                               .build = build_pixel};

static void build_glsl(ShaderFile *file) { add_pass(file, (PassRecipe){.prelude = "main"}); }

/* A Shadertoy shader that was given a main() declares these itself. */
static const FeedRow glsl_feeds[] = {{"iTime|iGlobalTime", FEED_TIME},
                                     {"iResolution", FEED_RESOLUTION},
                                     {"iFrame", FEED_FRAME},
                                     {"iTimeDelta", FEED_DELTA},
                                     {"iDate", FEED_DATE},
                                     {"iMouse", FEED_MOUSE_CLICKS},
                                     {"mouse", FEED_MOUSE},
                                     {0}};

const Dialect glsl_dialect = {.id = DIALECT_GLSL,
                              .version = 100,
                              .filter = FILTER_LINEAR,
                              .wrap = WRAP_CLAMP,
                              .feeds = glsl_feeds,
                              .build = build_glsl};

/* Binds the previous frame to those of the samplers that the shader reads and no -t names. */
static bool bind_previous_frame(ShaderFile *file, Pass *pass, const char *names) {
    bool bound = false;
    EACH (binding, pass->bindings) {
        const char *name = binding->uniform.name;
        if (!binding->uniform.used || !word_in(name, names) ||
            texture_setting(file, pass->name, name))
            continue;
        bind_target(file->loader, pass, name, file_target(file));
        bound = true;
    }
    return bound;
}

static void build_sandbox(ShaderFile *file) {
    Pass *pass = add_pass(file, (PassRecipe){.prelude = "main"});
    /* The site leaves the previous frame on unit 0, so shaders give it any name. */
    const bool has_input = in_filter(file) || file->loader->command.media.count;
    const bool lone = pass->bindings.count == 1 && !has_input;
    if (bind_previous_frame(file, pass,
                            lone ? pass->bindings.at[0].uniform.name : "backbuffer|bb") &&
        is_final(file))
        file->target->texels = TEXELS_BYTE;
}

static const FeedRow sandbox_feeds[] = {{"mouse", FEED_MOUSE}, {"surfaceSize", FEED_ASPECT}, {0}};

const Dialect sandbox_dialect = {.id = DIALECT_SANDBOX,
                                 .version = 100,
                                 .filter = FILTER_LINEAR,
                                 .wrap = WRAP_CLAMP,
                                 .feeds = sandbox_feeds,
                                 .build = build_sandbox};

static void build_twigl(ShaderFile *file) {
    const bool bare = !survey_defines(file->survey, "main");
    Pass *pass = add_pass(
        file, (PassRecipe){.prelude = "twigl", .declarations = bare ? "#define SV_BARE\n" : NULL});
    bind_previous_frame(file, pass, "backbuffer|b");
    EACH (binding, pass->bindings)
        if (binding->uniform.used &&
            word_in(binding->uniform.name, "b0|b1|backbuffer0|backbuffer1"))
            reject_at(file->arena, SV_SHADER, binding->uniform.place,
                      "twigl's two-target (MRT) modes are not supported");
}

static const FeedRow twigl_feeds[] = {
    {"t", FEED_TIME},        {"r", FEED_RESOLUTION}, {"f|frame", FEED_FRAME_FROM_ONE},
    {"m|mouse", FEED_MOUSE}, {"s|sound", FEED_ZERO}, {0}};

const Dialect twigl_dialect = {.id = DIALECT_TWIGL,
                               .version = 300,
                               .filter = FILTER_LINEAR,
                               .wrap = WRAP_CLAMP,
                               .feeds = twigl_feeds,
                               .build = build_twigl};
