/* Option values. Each line is NAME or NAME=VALUE. */
#include "../fuzz.h"
#include "options/apply.h"

void fuzz(Trial *trial) {
    Settings settings = settings_empty();
    const Strings lines = text_split(trial->arena, trial_text(trial), '\n');
    EACH (line, lines) {
        const char *equals = strchr(*line, '=');
        const char *name =
            equals ? text_slice(trial->arena, *line, (size_t)(equals - *line)) : *line;
        settings_apply(trial->arena, &settings, name, equals ? equals + 1 : NULL, (Origin){0});
    }
    if (is_given(settings.fps)) PROMISE(settings.fps.num > 0 && settings.fps.den > 0);
    if (is_given(settings.duration)) PROMISE(settings.duration.num > 0);
}
