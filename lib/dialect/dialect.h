/* The data that the dialects share. A new one is a prelude file, a module that defines a Dialect,
 * and a row in detect.c. The names that they feed are in host_table.c. */
#pragma once

#include "base/path.h"
#include "base/text.h"
#include "dialect/host_table.h"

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

typedef struct {
    DialectId id;
    int version; /* what a shader with no #version sees */
    Filter filter;
    Wrap wrap;
    bool declares_names;      /* all of its own, and not just those that the shader spells */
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
    const GlslSurvey *survey; /* NULL for JSON */
    const Dialect *dialect;
    const Host *host; /* NULL if that is just the dialect's */
    struct {          /* what a host's directives add to each pass; any may be empty */
        const char *declarations;
        const Source *vertex;
        LIST(UniformSetting) defaults;
    } extras;
    struct { /* the .vedarc beside it, once a sampler has asked */
        Place start;
        const struct json_t *imports;
    } project;
    Passes passes;
    Pass *sound;
    RenderTarget *target; /* where its picture goes, if any pass reads it */
    int order, steps;
};

static inline bool is_final(const ShaderFile *file) { return file == file->loader->files.at[0]; }
static inline bool in_filter(const ShaderFile *file) { return !is_final(file->head); }
