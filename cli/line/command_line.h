/* The command line, read by the library's option table. */
#pragma once

#include "process/supervisor.h"

typedef struct {
    Settings settings; /* the options, by their long names */
    Strings files;     /* the bare arguments */
    Buffer source;     /* the shader, if it came on stdin */
    double timeout;
    int threads;
} CommandLine;

/* Each function that returns an int gives an exit code, having said what was wrong. */

/* Reads words up to a NULL, in GNU style. */
int arguments_parse(CommandLine *arguments, char **words);
/* Has the library judge every option, and learns the time-out and the number of threads. */
int arguments_validate(CommandLine *arguments);
void arguments_free(CommandLine *arguments);

/* The table's row for an option or its opposite, or NULL. */
const sv_option *option_for(const char *name);

/* A task with the options, less those in `except`, that reports to the console. */
Task task_from(const CommandLine *arguments, Action action, const char *except);
/* Gives the task the bare arguments, as SHADER and MEDIA. On failure its settings are freed. */
int task_add_shader(Task *task, CommandLine *arguments);
