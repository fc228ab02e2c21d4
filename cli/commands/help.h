/* --help, made from the tables of commands and options. */
#pragma once

#include "commands/commands.h"

/* `topic` is NULL for the short text, or "all". Returns an exit code. */
int print_help(const Command *command, const char *topic);
