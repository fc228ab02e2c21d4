/* Names with a frame number in them: `%04d`, `%d` or `####`. `%%` is a percent sign. */
#pragma once

#include "base/arena.h"

#include <limits.h>

typedef struct {
    const char *before, *after;
    int digits; /* the least number of digits; 0 if the name has no number */
} Pattern;

/* Only the last part of the path may hold the number, and only once. */
Pattern pattern_parse(Arena *arena, const char *path);
void pattern_expand(const Pattern *pattern, int64_t number, char path[PATH_MAX]);
/* The number for which the pattern gives `path`, or -1. */
int64_t pattern_match(const Pattern *pattern, const char *path);
