/* A part's label holds the sum of the whole file, so that damage shows wherever it lies. */
#pragma once

#include "output/file.h"

/* Writes the sum into the label of a finished file. Leaves a stream as it is. */
bool seal_part(OutFile *file);
/* Whether the file has the sum that its label gives. False with the reason in the log, too. */
bool seal_is_intact(Log *log, const char *path, const char *sum);
