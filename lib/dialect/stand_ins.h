/* The one warning about all the inputs that got something generated in place of their file. */
#pragma once

#include "dialect/dialect.h"

/* Starts zeroed. */
typedef struct {
    Strings titles;
    const ShaderFile *file; /* of the first of them */
    const char *sampler;    /* likewise, as -t names it */
    bool has_files;         /* and not only a webcam, a microphone or a stream */
    bool has_titles;        /* that are not their files' names */
} StandIns;

void note_stand_in(StandIns *all, const ShaderFile *file, const Binding *binding,
                   const char *sampler);
void warn_of_stand_ins(const StandIns *all);
