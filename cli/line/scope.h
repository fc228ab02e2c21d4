/* Options that a command accepts, but that cannot take effect in it. */
#pragma once

#include "line/command_line.h"

/* Warns of each, by the option table. Returns an exit code, which is a failure under --strict. */
int warn_of_idle_options(const CommandLine *line, const char *command);
