/* The full-screen form of watch. */
#pragma once

#include "line/command_line.h"

/* Plays until the user quits or a signal comes, and returns an exit code. */
int watch_with_preview(const CommandLine *line);
