#include "batch/sweeps.h"

#include "console/console.h"

#include <math.h>

enum { MOST_COMBINATIONS = 100000 };

static int read_sweep(Sweeps *sweeps, const char *text) {
    const char *equals = strchrnul(text, '=');
    Strings parts = strings_split(*equals ? equals + 1 : "", ':');
    Sweep sweep = {0};
    double count = 0;
    const bool is_valid = equals != text && parts.count == 3 &&
                          read_number(parts.at[0], &sweep.from) &&
                          read_number(parts.at[1], &sweep.to) && read_number(parts.at[2], &count) &&
                          count >= 1 && count == floor(count);
    strings_free(&parts);
    if (!is_valid)
        return say_error(SV_USAGE, "--vary '%s': give NAME=FROM:TO:COUNT, such as speed=0:1:5",
                         text);
    if (count * (double)sweeps->combinations > MOST_COMBINATIONS)
        return say_error(SV_USAGE, "--vary '%s': the limit is %d combinations", text,
                         MOST_COMBINATIONS);
    sweep.uniform = format("%.*s", (int)(equals - text), text);
    sweep.count = (size_t)count;
    sweeps->at = grow(sweeps->at, sweeps->count, sizeof *sweeps->at);
    sweeps->at[sweeps->count++] = sweep;
    sweeps->combinations *= sweep.count;
    for (size_t i = 0; i + 1 < sweeps->count; i++)
        if (same(sweeps->at[i].uniform, sweep.uniform))
            return say_error(SV_USAGE, "--vary names %s twice; give one sweep of it",
                             sweep.uniform);
    return SV_OK;
}

int sweeps_read(Sweeps *sweeps, const Settings *settings) {
    *sweeps = (Sweeps){.combinations = 1};
    Strings texts = settings_list(settings, "vary");
    int status = SV_OK;
    for (size_t i = 0; i < texts.count && status == SV_OK; i++)
        status = read_sweep(sweeps, texts.at[i]);
    strings_free(&texts);
    return status;
}

static double value_at(const Sweep *sweep, size_t step) {
    if (sweep->count == 1) return sweep->from;
    const double span = sweep->to - sweep->from;
    const double value = sweep->from + span * (double)step / (double)(sweep->count - 1);
    /* The value goes into a file's name, where 0 must not read 1.4e-17. */
    return fabs(value) < 1e-12 * fabs(span) ? 0 : value;
}

Settings sweeps_values(const Sweeps *sweeps, size_t combination) {
    Settings values = {0};
    size_t period = sweeps->combinations;
    for (size_t i = 0; i < sweeps->count; i++) {
        const Sweep *sweep = &sweeps->at[i];
        period /= sweep->count;
        char *value = format("%.7g", value_at(sweep, combination / period % sweep->count));
        settings_add(&values, sweep->uniform, value);
        free(value);
    }
    return values;
}

void sweeps_free(Sweeps *sweeps) {
    for (size_t i = 0; i < sweeps->count; i++) free(sweeps->at[i].uniform);
    free(sweeps->at);
    *sweeps = (Sweeps){0};
}
