#include "dialect/detect.h"

#include "dialect/glslviewer.h"
#include "dialect/header.h"
#include "dialect/isf.h"
#include "dialect/plain.h"
#include "dialect/shadertoy.h"
#include "dialect/shadertoy_pass.h"
#include "dialect/transition.h"

static const Dialect *const dialects[] = {&pixel_dialect,   &glsl_dialect,      &glslviewer_dialect,
                                          &sandbox_dialect, &shadertoy_dialect, &isf_dialect,
                                          &twigl_dialect,   &transition_dialect};

static char first_character(const Source *source) {
    return source->text[strspn(source->text, " \t\n")];
}

bool text_is_json(const Source *source) {
    if (same_caseless(path_extension(source->name), "json") || first_character(source) == '[')
        return true;
    const char *brace = strchr(source->text, '{');
    return first_character(source) == '{' && brace[1 + strspn(brace + 1, " \t\n")] == '"';
}

static void reject_other_languages(const ShaderFile *file) {
    const GlslSurvey *survey = file->survey;
    const char *language = NULL;
    if (survey_mentions(survey, "fn") && survey_mentions(survey, "f32|vec4f|vec3f|vec2f"))
        language = "WGSL";
    if (survey_mentions(survey, "float4|half4|fixed4") &&
        !survey_mentions(survey, "vec2|vec3|vec4"))
        language = survey_mentions(survey, "metal") ? "Metal" : "HLSL";
    if (language)
        reject_at(file->arena, SV_SHADER, (Place){file->source, 0},
                  "this is %s, and shadervid reads GLSL only; translate it first, with naga or "
                  "SPIRV-Cross for instance",
                  language);
}

static bool has_glslviewer_names(const GlslSurvey *survey) {
    const Strings conditions = survey_conditions(survey);
    EACH (name, conditions)
        if (word_in(*name, "BUFFER_0|DOUBLE_BUFFER_0|POSTPROCESSING")) return true;
    return survey_declares(survey,
                           "u_time|u_resolution|u_mouse|u_delta|u_date|u_frame|u_tex0|u_buffer0|"
                           "u_doubleBuffer0|u_scene|u_pyramid0|u_flood0|u_camera|u_light");
}

static const Dialect *with_own_main(const GlslSurvey *survey) {
    if (has_glslviewer_names(survey)) return &glslviewer_dialect;
    if (survey_has_version(survey)) return &glsl_dialect;
    const bool short_names =
        survey_declares(survey, "r") || survey_takes_as_given(survey, "r|t|o|FC");
    if (short_names && !survey_declares(survey, "resolution|time")) return &twigl_dialect;
    if (survey_declares(survey, "backbuffer") && survey_declares(survey, "frame|sound"))
        return &twigl_dialect;
    if (survey_declares(survey, "backbuffer|bb|mouse|surfacePosition|surfaceSize") ||
        (survey_declares(survey, "time|resolution") && survey_mentions(survey, "gl_FragColor")))
        return &sandbox_dialect;
    return &glsl_dialect;
}

const Dialect *detect_dialect(const ShaderFile *file, DialectId asked) {
    const GlslSurvey *survey = file->survey;
    if (!survey) return &shadertoy_dialect;
    if (asked) return dialects[asked - 1];
    if (has_isf_header(file->source)) return &isf_dialect;
    reject_other_languages(file);
    if (survey_defines(survey, "main")) return with_own_main(survey);
    /* A transition that began on Shadertoy may keep the name mainImage for a helper. */
    const bool transition =
        survey_defines(survey, "transition") && !survey_takes_two(survey, "mainImage");
    if (survey_defines(survey, "mainImage") && !transition) return &shadertoy_dialect;
    if (survey_defines(survey, "color_for_pixel")) return &pixel_dialect;
    if (survey_defines(survey, "transition")) return &transition_dialect;
    if (has_entry_macro(survey) || survey_defines(survey, "mainCubemap") ||
        survey_defines(survey, "mainSound"))
        return &shadertoy_dialect;
    if (!survey_defines(survey, NULL) && survey_takes_as_given(survey, "o|gl_FragColor"))
        return &twigl_dialect;
    if (is_final(file)) *file->loader->has_entry = false;
    reject_at(file->arena, SV_SHADER, (Place){file->source, 0}, "%s",
              first_character(file->source) == '<'
                  ? "this is a web page, not a shader; paste the shader's code into a file"
                  : "the shader has no entry point; define color_for_pixel(), mainImage(), "
                    "transition() or main()");
}
