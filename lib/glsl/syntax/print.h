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

/* Leaves out what nothing uses of the prelude. There is no #version, and no main(). */
GlslText tree_print(Arena *arena, const Tree *tree);
