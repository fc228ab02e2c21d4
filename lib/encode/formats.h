/* The file formats that can be written. */
#pragma once

#include "base/arena.h"

typedef enum {
    FORMAT_VIDEO = 1 << 0,    /* has a choice of codecs, and can be joined from parts */
    FORMAT_STILL = 1 << 1,    /* one picture a file */
    FORMAT_STDOUT = 1 << 2,   /* goes to stdout unless it is given a name */
    FORMAT_SEEKS = 1 << 3,    /* cannot be written to a pipe */
    FORMAT_SOUND = 1 << 4,    /* has no pictures */
    FORMAT_READABLE = 1 << 5, /* may be written to a terminal */
    FORMAT_REPEATS = 1 << 6,  /* says how often it plays */
} FormatTrait;

typedef struct {
    const char *name;
    const char *extensions; /* a word list, as are the codecs */
    unsigned traits;
    const char *muxer;        /* FFmpeg's name for it */
    const char *codecs;       /* the default comes first; NULL if FFmpeg does not encode it */
    const char *sound_codecs; /* encoders, best first */
} Format;

#define ALPHA_FORMATS "mov, mkv, webm, gif, webp, apng, png, exr and raw"

/* NULL if there is none. */
const Format *format_named(const char *name);
const Format *format_of_path(const char *path);
/* The names of the formats that have all of `traits`, as a word list. */
const char *format_names(Arena *arena, unsigned traits);

static inline bool format_is(const Format *format, unsigned traits) {
    return (format->traits & traits) != 0;
}
