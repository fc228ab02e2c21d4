/* The parser, the rewrites and the printer. The input's length picks the switches. */
#include "../fuzz.h"

#include "device/gl/rewrite/code.h"

void fuzz(Trial *trial) {
    const Source *source = trial_source(trial);
    const GlslRequest request = {.inputs = &trial->inputs,
                                 .source = source,
                                 .prelude =
                                     strstr(source->text, "mainImage") ? "shadertoy" : "main",
                                 .version = trial->size % 3 ? 300 : 100,
                                 .rewrite = trial->size % 7 != 0,
                                 .optimise = trial->size % 11 != 0,
                                 .may_hoist = true};
    const GlslUnit *unit = glsl_translate(trial->arena, &request);
    const GlslText body = driver_code(trial->arena, unit, ORDER_WRITTEN).body;
    PROMISE(body.text && unit->cost.operations >= 0 && unit->cost.iterations >= 0);
    glsl_explain(trial->arena, unit, &body, trial_text(trial), 0);
}
