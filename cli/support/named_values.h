/* Names with values, in order: the options of a job, or the facts that it gave back. */
#pragma once

#include "support/strings.h"

typedef struct {
    char *name, *value; /* a switch may have no value */
} Setting;

typedef struct {
    Setting *at;
    size_t count;
} Settings;

void settings_add(Settings *settings, const char *name, const char *value);
/* Adds those of `from` whose names are not among `except`, which has '|' between them. */
void settings_add_all(Settings *settings, const Settings *from, const char *except);
/* The last value given for `name`, or `otherwise`. */
const char *settings_get(const Settings *settings, const char *name, const char *otherwise);
/* The same as a whole number, or 0. */
long long settings_integer(const Settings *settings, const char *name);
/* Every value given for `name`. */
Strings settings_list(const Settings *settings, const char *name);
/* Whether a switch is on, once its "no-" forms and its yes or no values are counted. */
bool settings_switch(const Settings *settings, const char *name);
void settings_free(Settings *settings);
