/* Finds the shaders among files and folders, for check, batch and test. */
#pragma once

#include "line/command_line.h"
#include "process/supervisor.h"

typedef struct {
    const char *path;
    const char *folder;           /* the one that was given, or else its own; "" or with a slash */
    const char *name;             /* the path below that, less the extension */
    bool was_named;               /* on the command line, and not found in a folder */
    const char *reason_to_skip;   /* or NULL */
    const char *reason_to_refuse; /* or NULL; such a file is not to be opened */
    Strings cases;                /* for `test`: the names of those that it declares */
    const char *golden;           /* for `test`: its references' folder, less any case's name */
    bool is_narrowed;             /* --only left some of its jobs out */
} Shader;

typedef LIST(Shader) Shaders;

/* Lists the files in order of name, says which are passed over, and returns an exit code.
 * Finding nothing to render is a failure. */
int shaders_find(Shaders *shaders, const CommandLine *line, Worker *worker, bool for_test);
/* Whether a shader's extension makes `stem` the name of a file. */
bool has_shader_file(const char *stem);
