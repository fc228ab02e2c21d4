/* Finds the shaders among files and folders, for check and batch. */
#pragma once

#include "line/command_line.h"

typedef struct {
    char *path;
    char *name;             /* the path below its folder, less the extension */
    bool was_named;         /* on the command line, and not found in a folder */
    char *reason_to_skip;   /* or NULL */
    char *reason_to_refuse; /* or NULL; such a file is not to be opened */
} Shader;

typedef struct {
    Shader *at;
    size_t count;
} Shaders;

/* Lists the files in order of name, says which are passed over, and returns an exit code.
 * Finding nothing to render is a failure. */
int shaders_find(Shaders *shaders, const CommandLine *arguments, Worker *worker);
void shaders_free(Shaders *shaders);
