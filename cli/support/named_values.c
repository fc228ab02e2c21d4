#include "support/named_values.h"

void settings_add(Settings *settings, const char *name, const char *value) {
    settings->at = grow(settings->at, settings->count, sizeof *settings->at);
    settings->at[settings->count++] = (Setting){copy(name), value ? copy(value) : NULL};
}

void settings_add_all(Settings *settings, const Settings *from, const char *except) {
    for (size_t i = 0; i < from->count; i++)
        if (!is_one_of(from->at[i].name, except))
            settings_add(settings, from->at[i].name, from->at[i].value);
}

const char *settings_get(const Settings *settings, const char *name, const char *otherwise) {
    for (size_t i = settings->count; i-- > 0;)
        if (same(settings->at[i].name, name) && settings->at[i].value) return settings->at[i].value;
    return otherwise;
}

long long settings_integer(const Settings *settings, const char *name) {
    return strtoll(settings_get(settings, name, "0"), NULL, 10);
}

Strings settings_list(const Settings *settings, const char *name) {
    Strings values = {0};
    for (size_t i = 0; i < settings->count; i++)
        if (same(settings->at[i].name, name)) strings_add(&values, settings->at[i].value);
    return values;
}

bool settings_switch(const Settings *settings, const char *name) {
    for (size_t i = settings->count; i-- > 0;) {
        const Setting *setting = &settings->at[i];
        const bool opposite = starts_with(setting->name, "no-");
        if (same(setting->name + (opposite ? 3 : 0), name))
            return opposite != (!setting->value || is_one_of(setting->value, "yes|true|on|1"));
    }
    return false;
}

void settings_free(Settings *settings) {
    for (size_t i = 0; i < settings->count; i++) {
        free(settings->at[i].name);
        free(settings->at[i].value);
    }
    free(settings->at);
    *settings = (Settings){0};
}
