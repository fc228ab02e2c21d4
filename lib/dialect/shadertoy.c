#include "dialect/shadertoy.h"

#include "dialect/shadertoy_json.h"
#include "dialect/shadertoy_pass.h"

static void build(ShaderFile *file) {
    if (!file->survey) {
        build_toy_export(file);
        return;
    }
    const Shape flat[TOY_CHANNELS] = {0};
    const bool sound = survey_defines(file->survey, "mainSound"),
               image = survey_defines(file->survey, "mainImage") || has_entry_macro(file->survey);
    const bool cube = !image && survey_defines(file->survey, "mainCubemap");
    if (cube && !file->target)
        reject_at(file->arena, SV_SHADER, (Place){file->source, 0},
                  "this is a Cube tab; give it to the Image tab with -t iChannel0=%s,type=cube",
                  file->source->name);
    PUSH(file->arena, file->passes,
         make_toy_pass(file, (PassRecipe){0},
                       cube              ? ENTRY_CUBE
                       : sound && !image ? ENTRY_BLANK
                                         : ENTRY_IMAGE,
                       flat));
    if (file->target)
        make_toy_target(file->target, cube);
    else if (sound)
        file->sound = make_toy_pass(file, (PassRecipe){0}, ENTRY_SOUND, flat);
}

const Dialect shadertoy_dialect = {.id = DIALECT_SHADERTOY,
                                   .version = 300,
                                   .filter = FILTER_MIPMAP,
                                   .wrap = WRAP_REPEAT,
                                   .declares_names = true,
                                   .plain_streams = true,
                                   .build = build};
