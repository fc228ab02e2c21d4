#include "dialect/plain.h"

#include "dialect/passes.h"

static void build_pixel(ShaderFile *file) { add_pass(file, (PassRecipe){.prelude = "pixel"}); }

const Dialect pixel_dialect = {.id = DIALECT_PIXEL,
                               .version = 300,
                               .filter = FILTER_LINEAR,
                               .wrap = WRAP_CLAMP,
                               .build = build_pixel};

static void build_glsl(ShaderFile *file) { add_pass(file, (PassRecipe){.prelude = "main"}); }

const Dialect glsl_dialect = {.id = DIALECT_GLSL,
                              .version = 100,
                              .filter = FILTER_LINEAR,
                              .wrap = WRAP_CLAMP,
                              .build = build_glsl};

const Dialect sandbox_dialect = {.id = DIALECT_SANDBOX,
                                 .version = 100,
                                 .filter = FILTER_LINEAR,
                                 .wrap = WRAP_CLAMP,
                                 .build = build_glsl};

static void build_twigl(ShaderFile *file) {
    const bool bare = !survey_defines(file->survey, "main");
    Pass *pass = add_pass(
        file, (PassRecipe){.prelude = "twigl", .declarations = bare ? "#define SV_BARE\n" : NULL});
    EACH (binding, pass->bindings)
        if (binding->uniform.used &&
            word_in(binding->uniform.name, "b0|b1|backbuffer0|backbuffer1"))
            reject_at(file->arena, SV_SHADER, binding->uniform.place,
                      "twigl's two-target (MRT) modes are not supported");
}

const Dialect twigl_dialect = {.id = DIALECT_TWIGL,
                               .version = 300,
                               .filter = FILTER_LINEAR,
                               .wrap = WRAP_CLAMP,
                               .build = build_twigl};
