/* Where each shader's references are. A shader finds the same ones whether it is named alone, in
 * its own folder or in one further up. */
#pragma once

#include "batch/jobs.h"

/* For `test` with no --expect: sets each shader's `golden`, and the batch's `shelves`. */
void golden_locate(Batch *batch, const CommandLine *line);
/* For `test`: makes the shaders' names tell apart those of different folders. */
void golden_rename(Batch *batch);

/* Whether there are references under this name. */
typedef bool NameProbe(const char *name, const void *context);
/* The shader's name, after those of the folders above it that its references were made with. */
const char *golden_name(const Shader *shader, NameProbe *has_references, const void *context);
