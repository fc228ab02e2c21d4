/* A scene is plain data: passes, their inputs and uniforms, and the clock. It knows no dialect. */
#pragma once

#include "decode/mix.h"
#include "decode/volume.h"
#include "glsl/glsl.h"
#include "scene/track.h"

enum { CUBE_FACES = 6, SOUND_SAMPLE_RATE = 44100, KEYBOARD_ROWS = 3 };

typedef struct Pass Pass;

typedef enum { TEXELS_FLOAT, TEXELS_HALF, TEXELS_BYTE } Texels;

/* What a buffer pass draws into. It starts at zero. */
typedef struct {
    const char *name;
    int index;
    Size size; /* fixed; or zero, for `scale` times the frame's */
    double scale;
    struct SizeRule *rule; /* overrides both */
    Texels texels;
    bool cube;
    bool transient;       /* back at zero when each frame starts */
    bool keeps_discarded; /* a discarded pixel keeps what it held two frames before */
    bool mipmapped;
    bool in_filter; /* it belongs to a --then, and so is drawn after the image pass */
} RenderTarget;

typedef enum {
    TEXTURE_FILE,
    TEXTURE_TARGET,
    TEXTURE_PICTURE, /* the image pass's finished frame */
    TEXTURE_NOISE,
    TEXTURE_KEYBOARD,
    TEXTURE_TEXT,
    TEXTURE_STOCK,   /* generated in the likeness of one of Shadertoy's files */
    TEXTURE_PATTERN, /* stands in for any other picture, video or cube map */
    TEXTURE_BEAT,    /* stands in for music */
    TEXTURE_LIVE,    /* from memory */
} TextureKind;

/* How sound is laid out in a texture. */
typedef enum {
    AUDIO_LEVELS_AND_WAVE,
    AUDIO_WAVE,
    AUDIO_LEVELS,
    AUDIO_WHOLE_WAVE, /* these have all the bins, where those above have the lower half */
    AUDIO_WHOLE_LEVELS,
    AUDIO_MAGNITUDES, /* these are linear, and floats */
    AUDIO_SMOOTHED_MAGNITUDES,
    AUDIO_SUMMED_MAGNITUDES,
} AudioLayout;

typedef struct {
    TextureKind kind;
    Shape shape;
    int index;
    RenderTarget *target;
    const struct LiveValue *live; /* NULL in a spare */
    InputPath file;
    const InputPath *faces; /* of a cube map; NULL if they are named after `file` */
    int key_rows;           /* of a keyboard; 0 for KEYBOARD_ROWS */
    const char *where;      /* the place of the pragma that named the file, or NULL */
    bool flip;              /* the picture's bottom row is at v = 0 */
    bool red_only;
    bool mipmapped;
    bool in_use;       /* some pass is bound to it */
    bool from_command; /* named by an option or as MEDIA, so it may set the film's length */
    bool from_media;   /* named as MEDIA */
    bool plays_once;   /* a video holds its last picture, and does not repeat */
    bool in_reel;      /* it is one shot, and shares its index with others */
    Rational start, fps;
    AudioLayout audio_layout;
    int audio_width;
    Wording text;
    Fit fit;
    Size size; /* of text or a fitted picture; scene_complete() makes zero the frame's */
    const struct Stock *stock;          /* of TEXTURE_STOCK */
    const MediaInfo *media[CUBE_FACES]; /* these three are filled in by scene_complete() */
    const VolumeInfo *volume;
    const struct Typeset *typeset;
} Texture;

/* Which end of the film shows an input alone, where the film passes from one to another. */
typedef enum { SIDE_NONE, SIDE_FROM, SIDE_TO } Side;

/* One sampler of a pass. */
typedef struct {
    GlslUniform uniform;
    Shape shape;
    Texture *texture; /* NULL if it is unbound */
    Filter filter;
    Wrap wrap;
    AudioLayout audio_layout;
    int audio_width;
    bool offered;                    /* MEDIA may go to it */
    bool wants_audio, wants_picture; /* neither, if the shader does not say */
    bool listens;                    /* its host gives it the sound, so MEDIA does not count it */
    Side side;
    bool ahead; /* under --crossfade it shows the texture as it is one loop later */
    bool declared_by_dialect;
    bool may_be_given;     /* a picture from memory, once the device is open */
    const char *twin_of;   /* the sampler whose texture and modes it takes, or NULL */
    const char *stands_in; /* for a warning: what the texture stands in for */
    const char *missing;   /* the file that the shader names, which is not there */
} Binding;

/* Where a uniform's value comes from. */
typedef enum {
    FEED_NONE,
    FEED_LIVE,
    FEED_KEYS,
    FEED_ZERO,
    FEED_ONE,
    FEED_IDENTITY,
    FEED_TIME,
    FEED_DELTA,
    FEED_DELTA_AFTER_FIRST, /* zero on frame 0 */
    FEED_FRAME,
    FEED_FRAME_FROM_ONE,
    FEED_FPS,
    FEED_SAMPLE_RATE,
    FEED_DURATION,
    FEED_FADE,      /* 0 where the film is faded out, and 1 where it is not */
    FEED_CROSSFADE, /* the share of the picture from one loop later */
    FEED_UNCLAMPED,
    FEED_PROGRESS,   /* 0 on the first frame and 1 on the last */
    FEED_RESOLUTION, /* width, height, 1 */
    FEED_ASPECT,     /* width / height, 1 */
    FEED_PIXEL,      /* 1 / width, 1 / height */
    FEED_VIEWPORT,   /* 0, 0, width, height */
    FEED_UNIT_TO_CLIP,
    FEED_PALETTE,
    FEED_VOLUME, /* the renderer fills these two in, from the scene's `heard` */
    FEED_BANDS,
    FEED_MOUSE, /* in fractions. feed_is_mouse() knows this and the next three */
    FEED_MOUSE_PIXELS,
    FEED_MOUSE_CLICKS, /* as Shadertoy's */
    FEED_MOUSE_BUTTON,
    FEED_DATE,          /* year, month from 0, day, seconds */
    FEED_CALENDAR_DATE, /* the same, with the month from 1 */
    FEED_TEXTURE_SIZE,  /* this and the rest describe one of the pass's samplers */
    FEED_TEXTURE_TEXEL,
    FEED_TEXTURE_RECT,
    FEED_TEXTURE_BOUND,
    FEED_TEXTURE_TIME,
    FEED_TEXTURE_FPS,
    FEED_TEXTURE_DURATION,
    FEED_TEXTURE_FRAME,
    FEED_TEXTURE_FRAMES,
} Feed;

static inline bool feed_is_sound(Feed feed) { return feed == FEED_VOLUME || feed == FEED_BANDS; }

static inline bool feed_is_mouse(Feed feed) {
    return feed >= FEED_MOUSE && feed <= FEED_MOUSE_BUTTON;
}

typedef struct {
    Tracks place; /* x and y, in fractions of the picture; none if no mouse is given */
    Track button;
} Mouse;

/* One uniform of a pass, or one element of an array that is fed element by element. */
typedef struct {
    GlslUniform uniform;
    Feed feed;
    const char *sampler;
    Tracks tracks;
    double *live; /* for FEED_LIVE, and else NULL */
} Value;

/* The last two are shaded into memory, as floats and with one sample. */
typedef enum { PASS_BUFFER, PASS_IMAGE, PASS_SOUND, PASS_FINISH } PassKind;

struct Pass {
    const char *name;
    PassKind kind;
    const GlslUnit *fragment, *vertex; /* `vertex` may be NULL */
    Size mesh;
    RenderTarget *target; /* of a buffer pass */
    int steps;
    bool is_copy; /* it only shows a buffer, and has no code of the user's */
    LIST(Binding) bindings;
    LIST(Value) values;
};

typedef LIST(Pass *) Passes;

/* A picture or a video in a reel. */
typedef struct {
    Texture *texture;
    Rational start, end; /* times of the scene */
} Shot;

/* What came of a -t. */
typedef struct {
    const TextureSetting *setting;
    const Texture *texture;
    bool is_final_shader; /* the texture is one of that shader's own passes */
} TextureUse;

typedef struct {
    const char *dialect, *host;
    Settings settings; /* the final pass's pragmas, under the command line */
    Passes buffers;    /* in running order */
    Pass *image, *sound;
    Texture *picture; /* the image pass's frame, for the passes below; NULL if there are none */
    Passes filters;   /* the buffer passes of each --then, in running order */
    Pass *finish;     /* mixes and fades what the filters leave */
    LIST(Shot) reel;
    const Pass *subject; /* the one that --pass names, or else the last of the shader's own */
    bool is_inspected;   /* by debug or profile, so only our own engine will do */
    LIST(RenderTarget *) targets;
    LIST(Texture *) textures;
    int samples;
    Mouse mouse;
    Track *keyboard;       /* a button for each of the KEY_CODES, or NULL */
    LIST(Keys) frame_keys; /* their times are frame numbers until scene_complete() */
    Texture *heard;        /* the sound that uniforms follow, or NULL */

    /* For telling which options have no effect. */
    LIST(TextureUse) texture_uses;
    LIST(const Settings *) input_pragmas; /* of each shader but the final one */
    bool is_export, has_export;           /* Shadertoy's JSON: the final shader, and any */
    bool has_common_tab;
    bool reads_mouse, reads_keyboard, eases;

    /* Filled in by scene_complete(). */
    Size size;
    Rational fps, start, step; /* `start` is the time of frame 0, after any warm-up */
    int64_t frames;
    int64_t warmup;     /* the frames that run before frame 0 */
    Rational tick_rate; /* of the buffers */
    int accumulate;     /* ticks from zero for each frame, or 0 */
    /* Each list of passes reads what its last run left. */
    bool buffers_have_state, filters_have_state;
    bool sound_reads_buffers;
    const Texture *piped; /* the video on standard input, or NULL */
    bool is_open_ended;   /* the film ends when that video does, and `frames` is only a bound */
    int64_t date;         /* at time 0 */
    bool stateful;        /* a frame depends on the frames before it */
    MixTracks soundtrack; /* from frame 0; empty if there is none, or if `sound` makes it */
    const char *timecode; /* of frame 0, or NULL */
} Scene;

/* Every pass: the buffers, the image, the filters, the finish, then the sound. */
Passes scene_passes(Arena *arena, const Scene *scene);
/* The named file is +X, and NAME_1 to NAME_5 are -X, +Y, -Y, +Z and -Z. */
InputPath cube_face_file(Arena *arena, InputPath file, int face);
static inline int shape_faces(Shape shape) { return shape == SHAPE_CUBE ? CUBE_FACES : 1; }
static inline bool draws_cube(const Pass *pass) { return pass->target && pass->target->cube; }
static inline int pass_faces(const Pass *pass) { return draws_cube(pass) ? CUBE_FACES : 1; }
Binding *pass_binding(const Pass *pass, const char *name);
/* False for one that only the prelude speaks of. */
bool binding_is_wanted(const Pass *pass, const Binding *binding);
bool texture_is_kind(const Texture *texture, MediaKind kind);
/* The time in the texture's file that goes with a time of the scene. It may be past the end. */
Rational texture_time(const Texture *texture, Rational time);
bool texture_is_audio(const Texture *texture);
/* A take is the scene at one time, with images of its own. A crossfade shows a second. A sound pass
 * that reads buffers has the last, which stays at frame 0. */
enum { MOST_TAKES = 3 };
static inline int scene_takes(const Scene *scene) {
    return (scene->settings.crossfade.num ? 2 : 1) + scene->sound_reads_buffers;
}
Rational scene_time(const Scene *scene, int64_t frame);
int value_count(const Value *value);
/* False past the range of a whole type. */
bool value_can_hold(const Value *value, double number);
