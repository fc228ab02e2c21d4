#include "batch/sweeps.h"

#include "console/console.h"

#include <math.h>

enum { MOST_COMBINATIONS = 100000 };

static int read_sweep(Sweeps *sweeps, const char *text) {
    const char *equals = strchrnul(text, '=');
    Strings parts = text_split(lasting, *equals ? equals + 1 : "", ':');
    Sweep sweep = {0};
    double count = 0;
    const bool is_valid = equals != text && parts.count == 3 &&
                          parse_real(parts.at[0], &sweep.from) &&
                          parse_real(parts.at[1], &sweep.to) && parse_real(parts.at[2], &count) &&
                          count >= 1 && count == floor(count);
    if (!is_valid)
        return say_error(SV_USAGE, "--vary '%s': give NAME=FROM:TO:COUNT, such as speed=0:1:5",
                         text);
    if (count * (double)sweeps->combinations > MOST_COMBINATIONS)
        return say_error(SV_USAGE, "--vary '%s': the limit is %d combinations", text,
                         MOST_COMBINATIONS);
    sweep.uniform = text_slice(lasting, text, (size_t)(equals - text));
    sweep.count = (int)count;
    EACH (other, sweeps->list)
        if (same(other->uniform, sweep.uniform))
            return say_error(SV_USAGE, "--vary names %s twice; give one sweep of it",
                             sweep.uniform);
    PUSH(lasting, sweeps->list, sweep);
    sweeps->combinations *= sweep.count;
    return SV_OK;
}

int sweeps_read(Sweeps *sweeps, NamedValues options) {
    *sweeps = (Sweeps){.combinations = 1};
    EACH (option, options)
        if (same(option->name, "vary") && read_sweep(sweeps, option->value) != SV_OK)
            return SV_USAGE;
    return SV_OK;
}

static double value_at(const Sweep *sweep, int step) {
    if (sweep->count == 1) return sweep->from;
    const double span = sweep->to - sweep->from;
    const double value = sweep->from + span * (double)step / (double)(sweep->count - 1);
    /* The value goes into a file's name, where 0 must not read 1.4e-17. */
    return fabs(value) < 1e-12 * fabs(span) ? 0 : value;
}

NamedValues sweeps_values(const Sweeps *sweeps, int combination) {
    NamedValues values = {0};
    int period = sweeps->combinations;
    EACH (sweep, sweeps->list) {
        period /= sweep->count;
        const char *value =
            text_format(lasting, "%.7g", value_at(sweep, combination / period % sweep->count));
        named_add(lasting, &values, sweep->uniform, value);
    }
    return values;
}
