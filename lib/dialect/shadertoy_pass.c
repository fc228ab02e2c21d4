#include "dialect/shadertoy_pass.h"

#include "dialect/matching.h"
#include "dialect/passes.h"
#include "dialect/sources.h"
#include "dialect/wiring.h"

void make_toy_target(RenderTarget *target, bool cube) {
    target->keeps_discarded = true;
    if (!cube) return;
    target->cube = true;
    target->texels = TEXELS_HALF;
    target->size = (Size){1024, 1024};
}

bool has_entry_macro(const GlslSurvey *survey) {
    return !survey_defines(survey, "mainImage") && survey_has_macro(survey, "mainImage");
}

static const char *entry_define(const ShaderFile *file, const PassRecipe *recipe, ToyEntry entry) {
    if (entry != ENTRY_SOUND)
        return entry == ENTRY_CUBE    ? "#define SV_CUBE\n"
               : entry == ENTRY_BLANK ? "#define SV_BLANK\n"
                                      : "";
    GlslRequest request = request_for(file, recipe->source ? recipe->source : file->source);
    if (recipe->common) request.common = recipe->common;
    const bool counts_samples = survey_takes_two(glsl_survey(file->arena, &request), "mainSound");
    return counts_samples ? "#define SV_SOUND 2\n" : "#define SV_SOUND 1\n";
}

/* iCh0 to iCh3 say what iChannel0 to iChannel3 and their uniforms do. */
static void feed_channel_struct(Arena *arena, Pass *pass, int index, const char *channel) {
    Binding *twin = pass_binding(pass, text_format(arena, "iCh%d.sampler", index));
    if (!twin) return;
    twin->twin_of = channel;
    twin->offered = false;
    pass_binding(pass, channel)->offered |= twin->uniform.used;
    feed_from_sampler(pass, text_format(arena, "iCh%d.size", index), FEED_TEXTURE_SIZE, channel);
    feed_from_sampler(pass, text_format(arena, "iCh%d.time", index), FEED_TEXTURE_TIME, channel);
    feed_from_sampler(pass, text_format(arena, "iCh%d.loaded", index), FEED_TEXTURE_BOUND, channel);
}

Pass *make_toy_pass(ShaderFile *file, PassRecipe recipe, ToyEntry entry,
                    const Shape shapes[TOY_CHANNELS]) {
    Arena *arena = file->arena;
    const Source *source = recipe.source ? recipe.source : file->source;
    const char *channels[TOY_CHANNELS];
    Builder declarations = {0};
    append(arena, &declarations, entry_define(file, &recipe, entry));
    for (int i = 0; i < TOY_CHANNELS; i++) {
        channels[i] = text_format(arena, "iChannel%d", i);
        const TextureSetting *setting =
            texture_setting(file, recipe.name ? recipe.name : file->name, channels[i]);
        const char *type = sampler_type(setting && setting->shape ? setting->shape : shapes[i]);
        append_format(arena, &declarations, "uniform %s %s;\n", type, channels[i]);
        if (strstr(source->text, text_format(arena, "iCh%d", i)))
            append_format(
                arena, &declarations,
                "uniform struct { %s sampler; vec3 size; float time; int loaded; } iCh%d;\n", type,
                i);
    }
    recipe.prelude = "shadertoy";
    recipe.entry_may_be_macro = entry == ENTRY_IMAGE;
    recipe.declarations = declarations.at;
    recipe.flat = entry != ENTRY_IMAGE || recipe.flat;
    Pass *pass = make_pass(file, recipe);
    if (entry == ENTRY_SOUND) pass->kind = PASS_SOUND;
    for (int i = 0; i < TOY_CHANNELS; i++) {
        pass_binding(pass, channels[i])->declared_by_dialect = true;
        feed_channel_struct(arena, pass, i, channels[i]);
    }
    return pass;
}
