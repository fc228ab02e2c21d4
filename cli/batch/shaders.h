/* Finds the shaders among files and folders, for check and batch. */
#pragma once

#include "line/command_line.h"
#include "process/supervisor.h"

typedef struct {
    const char *path;
    const char *name;             /* the path below its folder, less the extension */
    bool was_named;               /* on the command line, and not found in a folder */
    const char *reason_to_skip;   /* or NULL */
    const char *reason_to_refuse; /* or NULL; such a file is not to be opened */
} Shader;

typedef LIST(Shader) Shaders;

/* Lists the files in order of name, says which are passed over, and returns an exit code.
 * Finding nothing to render is a failure. */
int shaders_find(Shaders *shaders, const CommandLine *line, Worker *worker);
