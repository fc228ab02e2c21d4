/* The data that the dialects share. A new one is a prelude file, a module that defines a Dialect,
 * and a row in detect.c. */
#pragma once

#include "base/path.h"
#include "base/text.h"
#include "scene/scene.h"

typedef struct ShaderFile ShaderFile;

/* How a pass was made. */
typedef struct {
    const Pass *pass;
    const ShaderFile *file;
    GlslRequest request;
} Translation;

typedef struct {
    Arena *arena;
    Inputs *inputs;
    Scene *scene;
    NamedValues arguments;
    Settings command; /* the command line alone */
    const Source *common;
    LIST(ShaderFile *) files; /* the final pass's comes first */
    const ShaderFile *head;   /* of the files that are being loaded */
    LIST(Translation) translations;
    int pass_count;
    bool *has_entry;
} Loader;

/* A uniform that a dialect feeds by its name. */
typedef struct {
    const char *names;
    Feed feed;
} FeedRow;

typedef struct {
    DialectId id;
    int version; /* what a shader with no #version sees */
    Filter filter;
    Wrap wrap;
    const FeedRow *feeds;     /* ends with an empty row */
    bool plain_streams;       /* buffers, video and sound are linear and clamped, unlike pictures */
    const char *media_prefix; /* MEDIA goes to the samplers of this name and a number, or NULL */
    /* Adds the file's passes in running order. The last one makes the file's picture. */
    void (*build)(ShaderFile *file);
} Dialect;

struct ShaderFile {
    Loader *loader;
    Arena *arena;
    const ShaderFile *head; /* the final shader or the --then that it serves, or else itself */
    const Source *source;
    const char *identity; /* its resolved path */
    const char *name;     /* its stem */
    Settings pragmas;
    GlslSurvey *survey; /* NULL for JSON */
    const Dialect *dialect;
    Passes passes;
    Pass *sound;
    RenderTarget *target; /* where its picture goes, if any pass reads it */
    int order, steps;
};

static inline bool is_final(const ShaderFile *file) { return file == file->loader->files.at[0]; }
static inline bool in_filter(const ShaderFile *file) { return !is_final(file->head); }
