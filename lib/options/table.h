/* The one option table, behind flags, pragmas and sv_job_set() alike. Private to this folder. */
#pragma once

#include "options/settings.h"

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
};
#define FOR_COMMAND SIZE_MAX

/* Returns NULL if there is none. */
const Option *option_named(const char *name);
const Option *option_lettered(char letter);

/* Refuses the value, naming the option. */
PRINTF(2) _Noreturn void reject_value(const Reading *reading, const char *format, ...);
/* The keyword's place in `words`, counted from 1. */
int read_keyword_from(const Reading *reading, const char *word, const char *words);
InputPath read_path_from(const Reading *reading, const char *path);

Reader read_switch, read_integer, read_real, read_keyword, read_text, read_texts, read_path,
    read_paths, read_size, read_grid, read_rate, read_time, read_span, read_duration, read_loop,
    read_date, read_audio, read_define, read_frames, read_depth, read_shard, read_device,
    read_uniform, read_texture;
