/* All that the command says. Messages and progress go to stderr; stdout is for data. */
#pragma once

#include "support/json.h"
#include "support/named_values.h"

/* Takes --progress, --diagnostics, --quiet and --verbose. */
void console_configure(NamedValues options);
bool console_is_json(void);
/* Whether errors and warnings are written for a program to read. */
bool console_has_diagnostics(void);
/* Until the next call, that program is told that those with no place are about this file. */
void console_blame(const char *file);

/* Returns `status`. A message that names its own place, as `file:1:2: error:`, gets no prefix. */
PRINTF(2) int say_error(int status, const char *pattern, ...);
PRINTF(1) void say_warning(const char *pattern, ...);
/* One of many shaders had an error, or a warning if `status` is SV_OK. Names it unless the message
 * names a place. */
void say_problem_of(const char *shader, int status, const char *message);
/* A line of news, which --quiet and JSON progress leave out. */
PRINTF(1) void say(const char *pattern, ...);
/* One line of JSON progress, in that style only. Releases `object`. */
void say_json(json_t *object);
/* Reports how far `stage` has come; `unit` is plural. Calls that come too often are dropped. */
void say_progress(const char *stage, const char *unit, int64_t done, int64_t total);
/* Shows a job's warnings, details and progress. */
void say_event(const sv_event *event, void *unused);

/* Writes to stdout. Returns SV_OK, or SV_OUTPUT after saying why. */
int print_text(const char *text);
