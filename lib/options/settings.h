/* What the options say, once read. A zero field was not given, unless its comment says more. */
#pragma once

#include "base/frame_list.h"
#include "base/inputs.h"
#include "options/inspection.h"
#include "options/needs.h"
#include "options/values.h"

typedef enum { SWITCH_UNSET, SWITCH_OFF, SWITCH_ON } Switch;

/* Each of these is its keyword's place in the list, counted from 1. */
#define DIALECT_WORDS "pixel|glsl|glslviewer|sandbox|shadertoy|isf|twigl|transition"
typedef enum {
    DIALECT_UNKNOWN,
    DIALECT_PIXEL,
    DIALECT_GLSL,
    DIALECT_GLSLVIEWER,
    DIALECT_SANDBOX,
    DIALECT_SHADERTOY,
    DIALECT_ISF,
    DIALECT_TWIGL,
    DIALECT_TRANSITION
} DialectId;
#define FILTER_WORDS "nearest|linear|mipmap"
typedef enum { FILTER_UNSET, FILTER_NEAREST, FILTER_LINEAR, FILTER_MIPMAP } Filter;
#define WRAP_WORDS "clamp|repeat|mirror"
typedef enum { WRAP_UNSET, WRAP_CLAMP, WRAP_REPEAT, WRAP_MIRROR } Wrap;
#define SHAPE_WORDS "2d|cube|3d"
typedef enum { SHAPE_UNSET, SHAPE_2D, SHAPE_CUBE, SHAPE_3D } Shape;
#define FIT_WORDS "cover|contain|stretch"
typedef enum { FIT_UNSET, FIT_COVER, FIT_CONTAIN, FIT_STRETCH } Fit;
typedef enum { SAMPLING_UNSET, SAMPLING_ADAPTIVE, SAMPLING_FULL } Sampling;
#define TRANSFER_WORDS "srgb|bt709|linear|pq|hlg"
typedef enum {
    TRANSFER_UNSET,
    TRANSFER_SRGB,
    TRANSFER_BT709,
    TRANSFER_LINEAR,
    TRANSFER_PQ,
    TRANSFER_HLG
} Transfer;
typedef enum { PIPELINE_UNSET, PIPELINE_AUTO, PIPELINE_CPU, PIPELINE_GPU } Pipeline;

/* -u [PASS:]NAME[@T]=V,... */
typedef struct {
    const char *pass, *name;
    bool keyed, is_colour;
    Rational at;
    Numbers values;
    const char *where; /* as in Given */
} UniformSetting;

/* text:WORDS, and its font= */
typedef struct {
    const char *words; /* UTF-8, with a line feed between lines; NULL if the source is no text */
    InputPath font;    /* a file or a name; NULL for the default */
    bool font_is_file;
} Wording;

/* -t [PASS:]NAME=SOURCE[,KEY=VALUE...] */
typedef struct {
    const char *pass, *name;
    InputPath source; /* a path, `self`, `builtin:...` or `text:...` */
    Wording text;
    Fit fit;
    const InputPath *faces; /* of a cube map, where the shader names all six */
    Filter filter;
    Wrap wrap;
    Switch flip;
    Shape shape;
    Rational start, fps;
    Size size;
    double scale;
    bool ordered;
    int order, steps;
    unsigned keys;     /* a bit for each TextureKey that was given */
    const char *where; /* as in Given */
} TextureSetting;

#define EASE_WORDS "linear|smooth|in|out|step|spline"
typedef enum {
    EASE_UNSET,
    EASE_LINEAR,
    EASE_SMOOTH,
    EASE_IN,
    EASE_OUT,
    EASE_STEP,
    EASE_SPLINE
} Ease;

/* --ease [NAME=]KIND */
typedef struct {
    const char *pass, *name;
    Ease kind;
    const char *where; /* as in Given */
} EaseSetting;

/* A drag may leave the picture, but a number beyond MOUSE_REACH was meant as pixels. */
enum { MOUSE_REACH = 4, KEY_CODES = 256 };

/* --mouse [T=]X,Y or T=up */
typedef struct {
    bool keyed, up;
    Rational at;
    double place[2];
    const char *where; /* as in Given */
} MouseSetting;

/* --key NAME@T1-T2 */
typedef struct {
    int code;
    Rational from, until;
    const char *where; /* as in Given */
} KeySetting;

typedef struct {
    /* The command's bare arguments */
    InputPath shader;
    InputPaths media;
    Strings inputs;
    const char *stem; /* of the default output, in place of the shader's */
    int test_case;    /* from 1; it also gives the defaults of `shadervid test` */
    FrameList drawn;  /* these two are for a comparison; see sv_job_compare() */
    const char *stills;

    /* Scene */
    Size size; /* -1 x -1 is `input` */
    Rational fps, duration, start;
    bool loop; /* the duration is one period */
    int samples, motion_blur;
    Sampling sampling;
    double shutter;
    Switch linear, alpha, no_rewrites, draft;
    LIST(UniformSetting) uniforms;
    LIST(TextureSetting) textures;
    LIST(MouseSetting) mouse;
    LIST(KeySetting) presses;
    LIST(EaseSetting) eases;
    InputPaths key_files;
    InputPath vertex, common, audio, media_folder;
    Size mesh;
    DialectId dialect;
    Strings defines;
    InputPaths include_folders;
    Strings include_places; /* of each, as Given's `where` */
    const char *date, *id;
    bool no_audio;

    /* Directing */
    Rational crossfade, fade_in, fade_out, sim_fps, warmup, hold, overlap;
    int accumulate;
    InputPaths then;

    /* Output */
    Strings outputs;
    const char *frames, *format, *depfile;
    Rational time;
    bool time_is_share; /* it was given as a part of the film; scene_complete() makes it seconds */
    Size sheet;
    Strings codecs, crfs, bitrates, presets, pix_fmts, codec_options; /* each [FORMAT:]VALUE */
    Strings audio_codecs, max_sizes;                                  /* likewise */
    Transfer transfer;
    int plays, colors;
    int depth, shard, shards;
    Switch dither, no_clobber, resume;

    /* Running */
    const char *device, *confine, *diff;
    int threads, tile;
    Pipeline pipeline;
    Rational timeout;
    Switch strict, no_optimise;
    double min_psnr, min_patch_psnr; /* negative if not given */
    Switch changed;

    /* Looking inside */
    const char *pass, *heatmap, *report;
    View view;
    PixelChoice pixel;
    LineChoice line;
    Openings openings;

    LIST(Given) given;
    Strings excused; /* options that may be idle here, since other jobs share them */
} Settings;

static inline Settings settings_empty(void) {
    return (Settings){.min_psnr = -1, .min_patch_psnr = -1};
}
static inline bool is_given(Rational value) { return value.den != 0; }
static inline bool asks_for_reel(const Settings *s) {
    return is_given(s->hold) || is_given(s->overlap);
}

/* NULL if it was not given. */
static inline const Given *settings_given(const Settings *settings, const char *name) {
    EACH (given, settings->given)
        if (same(given->name, name)) return given;
    return NULL;
}

/* As log_blame(), with the pragma that set the option, if one did. */
static inline void settings_blame(Log *log, const Settings *settings, const char *name) {
    const Given *given = settings_given(settings, name);
    log_blame(log, given ? given->where : NULL);
}
