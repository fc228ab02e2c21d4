/* A row of the option table, what its reader is given, and how a reader refuses. */
#pragma once

#include "options/settings.h"

/* Where a value comes from: the command line, or a pragma in a file in `folder`. */
typedef struct {
    const char *folder; /* NULL for the command line */
    const char *where;  /* "file:line:column" */
    bool is_for_test;   /* the pragma is a test case */
} Origin;

typedef struct Option Option;

/* One value on its way into the settings. */
typedef struct {
    Arena *arena;
    Settings *settings;
    const Option *option;
    const char *value;
    Origin origin;
    void *field; /* where the option's row points, or scratch space if only the command uses it */
} Reading;

typedef void Reader(const Reading *reading);

struct Option {
    sv_option about;
    Reader *read;
    size_t field; /* the offset in Settings, or FOR_COMMAND */
    double least, most;
    unsigned needs; /* of Need */
};
#define FOR_COMMAND SIZE_MAX

/* A fault of the shader if `where` is a pragma's place, and of usage if it is NULL. */
PRINTF(3) _Noreturn void reject_from(Arena *arena, const char *where, const char *format, ...);
/* Refuses the value, naming the option. */
PRINTF(2) _Noreturn void reject_value(const Reading *reading, const char *format, ...);
