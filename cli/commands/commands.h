/* The subcommands. Each returns an exit code, having said what went wrong. */
#pragma once

#include "line/command_line.h"

/* A table of these starts with the one that needs no name, and ends with a row of zeros. */
typedef struct {
    const char *name;
    const char *operands, *summary;
    const char *groups; /* the groups of options that it accepts, with '|' between them */
    int (*run)(CommandLine *line);
} Command;

int command_render(CommandLine *line);
int command_check(CommandLine *line);
int command_info(CommandLine *line);
int command_devices(CommandLine *line);
int command_batch(CommandLine *line);
int command_test(CommandLine *line);
int command_join(CommandLine *line);
int command_compare(CommandLine *line);
int command_watch(CommandLine *line);
int command_debug(CommandLine *line);
int command_profile(CommandLine *line);
int command_completions(CommandLine *line, const Command *commands);
