/* Words to options, in GNU style, for the command line and for pragmas alike. It judges no value
 * and no long name: the option table's readers do. */
#pragma once

#include "base/arena.h"

/* An option table, in the form of sv_option_at(). */
typedef const sv_option *OptionTable(size_t index);

typedef enum {
    FLAG_OPTION,         /* name: the long one, which the table may lack; value: NULL if none */
    FLAG_OPERAND,        /* a bare word, "-", or any word after "--" */
    FLAG_UNKNOWN_LETTER, /* letter */
    FLAG_ONE_DASH        /* a long name with one dash before it */
} FlagKind;

typedef struct {
    FlagKind kind;
    const char *word; /* where it was found */
    const char *name, *value;
    char letter;
} Flag;

typedef LIST(Flag) Flags;

/* Takes --name=V, --name V, -nV, -n V, and runs of letters such as -qv. */
Flags flags_parse(Arena *arena, OptionTable *table, Strings words);

/* These return NULL if the table has no such row. */
const sv_option *flag_named(OptionTable *table, const char *name);
/* The row whose name is this one with "no-" added or taken away. */
const sv_option *flag_opposite(OptionTable *table, const char *name);
