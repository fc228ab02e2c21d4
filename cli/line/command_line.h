/* The command line, read by the library's option table, and the tasks that are made from it. */
#pragma once

#include "process/outcome.h"
#include "process/task.h"

typedef struct {
    NamedValues options;    /* by their long names */
    Strings files;          /* the bare arguments */
    Builder source;         /* the shader, if it came on stdin */
    double timeout, waited; /* the second is the part of it that went on stdin */
    int threads;
} CommandLine;

/* Each function that returns an int gives an exit code, having said what was wrong. */

int command_line_parse(CommandLine *line, Strings words);
/* Has the library judge every option, and learns the time-out and the number of threads. */
int command_line_validate(CommandLine *line);
/* Checks that the first bare argument is a shader, and reads it if it is "-". */
int command_line_read_shader(CommandLine *line);

/* The table's row for an option or its opposite, or NULL. */
const sv_option *option_for(const char *name);

/* A task with the options, less those in `except`, that reports to the console. */
Task task_from(const CommandLine *line, Action action, const char *except);
/* Gives the task the bare arguments, as SHADER and MEDIA, after command_line_read_shader(). */
void task_add_shader(Task *task, const CommandLine *line);
/* Reads the shader and runs one action on it, as run_alone() does. */
Outcome run_on_shader(CommandLine *line, Action action);
