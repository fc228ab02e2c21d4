/* What the fuzz targets share. A target defines fuzz(), and may reject() as it likes: a finding is
 * a crash, a sanitizer's report, a leak, a hang or a broken promise. */
#pragma once

#include "base/inputs.h"
#include "base/text.h"
#include "glsl/glsl.h"

#include <stdio.h>

#define PROMISE(condition)                                       \
    do {                                                         \
        if (!(condition)) {                                      \
            fprintf(stderr, "broken promise: %s\n", #condition); \
            abort();                                             \
        }                                                        \
    } while (0)

typedef struct {
    Arena *arena;
    Inputs inputs; /* confined to the current folder */
    const char *bytes;
    size_t size;
} Trial;

void fuzz(Trial *trial);

/* The bytes up to the first zero, as an argument would hold them. */
const char *trial_text(const Trial *trial);
/* The bytes decoded as a shader's file is. */
const Source *trial_source(Trial *trial);
