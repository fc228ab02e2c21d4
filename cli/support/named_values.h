/* Looks up the options of a job, or the facts that it gave back. A switch may have no value. */
#pragma once

#include "support/strings.h"

/* Copies neither string. */
void named_add(Arena *arena, NamedValues *values, const char *name, const char *value);
/* Adds those of `from` whose names are not among `except`, which has '|' between them. */
void named_add_all(Arena *arena, NamedValues *values, NamedValues from, const char *except);
/* Copies the strings too. */
NamedValues named_copy(Arena *arena, NamedValues values);
/* The last value given for `name`, or `otherwise`. */
const char *named_get(NamedValues values, const char *name, const char *otherwise);
/* The same as a whole number, or 0. */
long long named_integer(NamedValues values, const char *name);
/* Every value given for `name`. */
Strings named_list(Arena *arena, NamedValues values, const char *name);
/* Whether a switch is on, once its "no-" forms and its yes or no values are counted. */
bool named_switch(NamedValues values, const char *name);
