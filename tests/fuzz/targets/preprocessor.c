/* The preprocessor, both lenient, as a first look is, and strict. */
#include "../fuzz.h"
#include "glsl/request.h"

void fuzz(Trial *trial) {
    const GlslRequest request = {
        .inputs = &trial->inputs, .source = trial_source(trial), .version = 300};
    survey_mentions(glsl_survey(trial->arena, &request), "mainImage|gl_FragColor");

    Names names = {.arena = trial->arena};
    Preprocessor pp = preprocessor_for(&names, trial->arena, &request);
    Tokens tokens = {0};
    preprocess_request(&pp, &request, &tokens);
    EACH (token, tokens) PROMISE(token->kind != TOKEN_MACRO_END && token->place.source);
}
