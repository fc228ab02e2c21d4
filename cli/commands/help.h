/* --help, made from the tables of commands and options. */
#pragma once

#include "commands/commands.h"

/* `command` is a row of `commands`. `topic` is NULL for the short text, or "all". Returns an exit
 * code. */
int print_help(const Command *commands, const Command *command, const char *topic);
