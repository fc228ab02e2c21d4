/* The one gate for files that a job reads: it records them, and applies --confine and limits. */
#pragma once

#include "base/arena.h"

typedef struct {
    const char *path;
    bool trusted; /* named on the command line, so not subject to --confine */
} InputPath;
typedef LIST(InputPath) InputPaths;

typedef struct {
    const char *path;
    const char *text;        /* NULL for media, which is opened later by its path */
    const char *hashed_text; /* stands for `text` in a job's hash */
    bool on_disk;
    bool is_listed; /* only a playlist names it */
} InputFile;

typedef struct {
    Arena *arena;
    const char *confine; /* resolved, or NULL */
    int threads;         /* from --threads, for decoding; 0 if it is not given */
    LIST(InputFile) files;
    Strings folders; /* all of whose pictures are read, so that a new one changes the job */
    Strings named;   /* by options and pragmas, though the job may fail before it reads them */
    NamedValues from_memory; /* uniforms and samplers, each with its pass or NULL */
} Inputs;

void inputs_confine(Inputs *inputs, const char *folder);
/* Whether --confine lets a shader name it. */
bool input_is_allowed(Inputs *inputs, const char *path);
/* Whether the file exists. Refuses first a path that is out of bounds, so nothing leaks. */
bool input_exists(Inputs *inputs, InputPath file);
/* Checks that a media file may and can be read, and records it. */
void input_admit(Inputs *inputs, InputPath file);
/* The decoded text of a file of at most `limit_mb`. */
const char *input_text(Inputs *inputs, InputPath file, int limit_mb);
/* Records text that came from memory, and returns it decoded. */
const char *input_add_text(Inputs *inputs, const char *name, const char *bytes, size_t size);
