/* What the dialects share. A new one is a prelude file, one C file, and a row in detect.c. */
#pragma once

#include "base/path.h"
#include "base/text.h"
#include "scene/scene.h"

typedef struct ShaderFile ShaderFile;

typedef struct {
    Arena *arena;
    Inputs *inputs;
    Scene *scene;
    NamedValues arguments;
    Settings command; /* the command line alone */
    const Source *common;
    LIST(ShaderFile *) files; /* the final pass's comes first */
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

extern const Dialect pixel_dialect, glsl_dialect, glslviewer_dialect, sandbox_dialect,
    shadertoy_dialect, isf_dialect, twigl_dialect, transition_dialect;

struct ShaderFile {
    Loader *loader;
    Arena *arena;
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

/* ---- detect.c ---- */

bool text_is_json(const Source *source);
const Dialect *detect_dialect(const ShaderFile *file, DialectId asked);
/* By its extension. */
bool path_is_shader(const char *path);

/* ---- load.c ---- */

/* The file's target, loading it first if this is its first mention. */
RenderTarget *load_buffer(Loader *loader, const TextureSetting *setting);
/* The target that holds the file's picture, made when first asked for. */
RenderTarget *file_target(ShaderFile *file);
const Source *load_source(Loader *loader, InputPath file);
GlslRequest request_for(const ShaderFile *file, const Source *source);

/* ---- passes.c ---- */

typedef struct {
    const char *name; /* default: the file's */
    const char *prelude;
    const char *declarations; /* may be NULL */
    const char *define;       /* macros with '|' between them, or NULL */
    const Source *source;     /* default: the file's */
    const Source *common;     /* default: --common */
    const Source *vertex;     /* default: --vertex */
    bool include_once;
    bool flat; /* takes no vertex shader */
} PassRecipe;

/* Translates a pass, and feeds the uniforms that the dialect knows. It joins no list. */
Pass *make_pass(ShaderFile *file, PassRecipe recipe);
/* The same, as the file's next pass. */
Pass *add_pass(ShaderFile *file, PassRecipe recipe);
const char *sampler_type(Shape shape);
RenderTarget *add_target(Loader *loader, const char *name);
/* The scene's texture that is like `wanted`, added if there is none. */
Texture *find_texture(Loader *loader, Texture wanted);
/* Binds each of the pass's samplers of this name. Unset modes stay as the dialect has them. */
void bind_texture(Pass *pass, const char *name, Texture *texture, Filter filter, Wrap wrap);
void bind_target(Loader *loader, Pass *pass, const char *name, RenderTarget *target);
void feed_from_sampler(Pass *pass, const char *name, Feed feed, const char *sampler);
/* Gives a uniform a value. A single number fills every component. */
void set_default(Arena *arena, Pass *pass, const char *name, Numbers numbers);
/* Turns an array's value into one for each element, named NAME[0] and so on. */
void split_array(Arena *arena, Pass *pass, const char *name);

/* ---- uniforms.c, textures.c, check.c: -u, -t and MEDIA ---- */

/* The -t that counts for a sampler, or NULL. A pass's own binding beats one that names no pass. */
const TextureSetting *texture_setting(const ShaderFile *file, const char *pass, const char *name);
void apply_textures(ShaderFile *file, Pass *pass);
void apply_uniforms(ShaderFile *file, Pass *pass);
/* Whether a -u or -t with this pass name, which may be NULL, is meant for the pass. */
bool names_pass(const char *wanted, const ShaderFile *file, const char *pass);
void bind_media(Loader *loader);
/* Rejects a -u or -t that matched nothing, and warns of what is read but never given. */
void check_settings(Loader *loader);

/* ---- order.c ---- */

/* Puts the passes of all files into the scene, in running order. */
void order_passes(Loader *loader);

/* ---- shadertoy.c, shadertoy_json.c, isf.c ---- */

typedef enum { ENTRY_IMAGE, ENTRY_CUBE, ENTRY_SOUND, ENTRY_BLANK } ToyEntry;
enum { TOY_CHANNELS = 4 };
/* `shapes` are the channels' types where no -t says otherwise. */
Pass *make_toy_pass(ShaderFile *file, PassRecipe recipe, ToyEntry entry,
                    const Shape shapes[TOY_CHANNELS]);
void make_toy_target(RenderTarget *target, bool cube);
void build_toy_export(ShaderFile *file);
bool has_isf_header(const Source *source);
