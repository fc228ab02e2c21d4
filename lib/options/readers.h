/* One reader for each kind of option value. */
#pragma once

#include "options/reading.h"

Reader read_switch, read_integer, read_real, read_keyword, read_text, read_texts, read_path,
    read_paths, read_folders, read_size, read_grid, read_rate, read_time, read_span, read_moment,
    read_length, read_duration, read_loop, read_date, read_audio, read_define, read_frames,
    read_drawn, read_depth, read_shard, read_device;

/* The keyword's place in `words`, counted from 1. */
int read_keyword_from(const Reading *reading, const char *word, const char *words);
InputPath read_path_from(const Reading *reading, const char *path);
