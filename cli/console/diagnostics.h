/* Errors and warnings for programs to read: --diagnostics json and github. */
#pragma once

#include "support/json.h"

/* Each appends one line for each problem in the text of an error, or of a warning if `status` is
 * SV_OK. `subject` is the file of those that name none, and may be NULL. */
void append_json_diagnostics(Arena *arena, Builder *lines, int status, const char *text,
                             const char *subject);
void append_annotations(Arena *arena, Builder *lines, int status, const char *text,
                        const char *subject);

/* A line of a log that GitHub's runner cannot take for a command, whatever names are in it. */
const char *without_commands(Arena *arena, const char *line);
