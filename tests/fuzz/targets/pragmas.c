/* Finding pragmas, splitting them into words and applying them. */
#include "../fuzz.h"
#include "options/apply.h"

void fuzz(Trial *trial) {
    Settings settings = settings_empty();
    const GlslPragmas pragmas = glsl_pragmas(trial->arena, trial_source(trial));
    EACH (pragma, pragmas)
        settings_apply_pragma(
            trial->arena, &settings, pragma->text,
            (Origin){"shaders/", place_name(trial->arena, pragma->place), pragma->is_test});
    PROMISE(!settings.outputs.count && !settings.confine && !settings.depfile);
    EACH (texture, settings.textures) PROMISE(!texture->source.trusted);
}
