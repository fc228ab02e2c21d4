/* What the options for looking inside a shader say. */
#pragma once

#include "base/arena.h"

/* [FILE:]LINE */
typedef struct {
    const char *file; /* NULL for the pass's own */
    int number;       /* 0 if none was given */
} LineChoice;

/* --show and --range: what a pass draws in place of its colour. */
typedef struct {
    LineChoice line;
    const char *expression; /* NULL for the colour itself */
    double black, white;    /* equal if there is no --range */
} View;

static inline bool view_is_plain(const View *view) {
    return !view->expression && view->black == view->white;
}

typedef struct {
    int x, y, face;
    bool given;
} PixelChoice;

/* --open. With no line, everything. */
typedef struct {
    LineChoice line;
    int trip; /* from 1; 0 for all */
} Opening;
typedef LIST(Opening) Openings;
