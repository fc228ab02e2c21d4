/* A tree as desktop GLSL, with a note of where each piece came from. */
#pragma once

#include "glsl/preprocess/source.h"
#include "glsl/syntax/basics.h"

typedef struct {
    int line, column;
    Place place;
} GlslMark;

typedef struct {
    const char *text;
    LIST(GlslMark) marks;
} GlslText;

/* How to print a built-in function's call whose value is known. */
typedef enum { CALLS_AS_WRITTEN, CALLS_WITH_VALUES } ConstantCalls;

/* The text defines sv_start() and sv_shade(), and has no #version and no main(). It leaves out what
 * nothing uses of the prelude. */
GlslText tree_print(Arena *arena, const Tree *tree, ConstantCalls constant_calls);
