/* Errors and warnings as data. They travel as text, in the form that error_at() and log_blame()
 * give it, and this is the one reader of that form. */
#pragma once

#include "base/util.h"
#include "shadervid.h"

/* Takes the first diagnostic off a failure's or a warning's text, as strsep() takes a word: the
 * text is cut up, and `found` points into it. False once nothing is left. `severity` is for text
 * that does not name its own. */
bool diagnostic_take(char **text, sv_severity severity, sv_diagnostic *found);

/* Of a fixed size, so that it can also tell of a lack of memory. */
typedef struct {
    sv_diagnostic at[256];
    int count;
    char text[64 * 1024];
    size_t used;
} Diagnostics;

/* Warnings may fill three quarters of the list, and further ones are left out. */
void diagnostics_add(Diagnostics *list, sv_severity severity, const char *text);
void diagnostics_clear(Diagnostics *list);
