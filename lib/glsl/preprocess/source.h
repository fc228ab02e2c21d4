/* Shader text, places in it, and errors that point at them. */
#pragma once

#include "base/arena.h"

typedef struct Source Source;

typedef struct {
    const Source *source;
    int offset;
} Place;

struct Source {
    const char *name;   /* for messages */
    const char *folder; /* where its includes are looked for first */
    const char *text;
    bool host;       /* ours, not the user's: its names give way to the user's */
    bool has_inputs; /* ours, but it declares what the user asked for, so those names hold */
    bool is_library; /* of prelude/lib/: compiled as the user's, but not theirs to debug */
    Place included_at;
    const int *breaks; /* if not NULL, how many line breaks precede each block of the text */
};

typedef LIST(Place) Places;

/* A line for a host and not for GLSL, such as `#iChannel0 "self"`. */
typedef struct {
    const char *word, *text;
    Place place;
} Directive;
typedef LIST(Directive) Directives;

const Source *source_new(Arena *arena, const char *name, const char *folder, const char *text);
/* Whether a user would call it so: by its path, the path's end, its stem, or an export's tab. */
bool source_is_named(const Source *source, const char *name);
static inline bool place_is_ours(Place place) {
    return place.source->host || place.source->is_library;
}
int place_line(Place place);
int place_column(Place place);
/* "file:line:column" */
const char *place_name(Arena *arena, Place place);
/* The place's line and a caret under it, each indented and after a line break. */
const char *place_excerpt(Arena *arena, Place place);
/* "file:line:column: error: ...", then the line, a caret, and the includes that led there. */
const char *error_at(Arena *arena, Place place, const char *message);
PRINTF(4)
_Noreturn void reject_at(Arena *arena, sv_status status, Place place, const char *format, ...);
PRINTF(3) void warn_at(Arena *arena, Place place, const char *format, ...);
