/* The subcommands. Each returns an exit code, having said what went wrong. */
#pragma once

#include "line/command_line.h"

typedef struct {
    const char *name;
    const char *operands, *summary;
    const char *groups; /* the groups of options that it takes, with '|' between them */
    int (*run)(CommandLine *arguments);
} Command;

/* Returns NULL past the last one. The first is the one that needs no name. */
const Command *command_at(size_t index);

int command_render(CommandLine *arguments);
int command_check(CommandLine *arguments);
int command_info(CommandLine *arguments);
int command_devices(CommandLine *arguments);
int command_batch(CommandLine *arguments);
int command_join(CommandLine *arguments);
int command_compare(CommandLine *arguments);
int command_watch(CommandLine *arguments);
int command_completions(CommandLine *arguments);

/* `topic` is NULL for the short text, or "all". */
int print_help(const Command *command, const char *topic);
/* Runs words, up to a NULL, that were written for glslViewer. */
int run_as_glslviewer(char **words);
/* The closing line of a render or a join. */
void say_written(const Outcome *outcome);
