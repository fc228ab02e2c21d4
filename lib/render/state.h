/* What the renderer's files share. */
#pragma once

#include "device/gl/surface.h"
#include "render/renderer.h"
#include "scene/sizes.h"
#include "scene/values.h"

/* The apron is the row that the search for edges needs beyond a strip, and one to complete quads.
 */
enum { BLOCK = 128, APRON = 2, BANDS_IN_FLIGHT = 3 };

/* The forms in which a pass is compiled. */
typedef enum {
    VARIANT_PLAIN,    /* one sample for each pixel of a rectangle */
    VARIANT_WEIGHTED, /* the same, scaled to be added to a sum */
    VARIANT_PACKED,   /* one sample for each pixel of a list */
    VARIANT_FUSED,    /* the whole grid in one invocation */
    VARIANT_COUNT
} Variant;

/* How the image pass is sampled. It follows from the scene and the options alone. */
typedef struct {
    int grid, draws; /* draws: the grid's samples, or the moments if they are more */
    PixelType type;  /* in which samples are read back */
    bool alpha, clamped, linear, premultiplied;
    bool adaptive;       /* where the device suits it */
    bool in_quads;       /* the shader takes derivatives, so pixels come four at a time */
    bool fused;          /* the full grid is taken in one invocation */
    double offset_steps; /* to a pixel */
} SamplePlan;

typedef struct {
    GLuint id;
    GLint shift, weight, rounded, corner, window, face;
    GLint *values;
    bool drawn; /* the driver has finished compiling it */
    int piece;  /* the side of the largest square that is drawn at once */
    bool piece_known;
} Program;

typedef struct {
    const Pass *pass;
    int number; /* from 1 */
    Program programs[VARIANT_COUNT];
} PassState;

typedef struct {
    GLuint id;
    Reel *reel;
    Spectrum *spectrum;
    Rational time; /* that it shows */
    bool loaded;
} TextureState;

typedef struct {
    Surface sides[2];
    int front; /* the side that is read */
} TargetState;

typedef struct {
    Picture rows;
    GLuint buffer; /* that they are read back through; 0 on a CPU */
    size_t size;
} Flight;

typedef struct Refiner Refiner;

struct Renderer {
    Log *log;
    Arena arena;
    const Scene *scene;
    Device *device;
    const Gl *gl;
    SamplePlan sampler;
    bool gpu; /* frames are summed on the device, and read back without waiting */
    int tile;

    PassState *passes; /* the buffers, the image, then the sound */
    int pass_count;
    PassState *image;
    TextureState *textures;
    TargetState *targets;
    GLuint samplers[FILTER_MIPMAP + 1][WRAP_MIRROR + 1];
    double *numbers; /* room for the largest uniform, twice over */
    int most_numbers;
    GLuint probe; /* set by a pass that ran out of llvmpipe's loop budget */

    int64_t simulated; /* the last frame whose buffers have run, or -1 */
    Moment moment;     /* of the image pass */

    Surface canvas, sum, mesh_sample;
    Program adder;
    Flight flights[BANDS_IN_FLIGHT];
    int64_t drawn, collected;
    Refiner *refiner;
    uint8_t *staging; /* a strip of samples, where they cannot go straight to the band */
    uint8_t *flipped; /* a texture on its way up */
    size_t flipped_size;

    Surface sound;
    float *sound_block;
    int64_t sound_first;

    Stage stage;
    double stage_since, cpu_not_counted;
    double samples_taken, pixels_made;
};

/* ---- renderer.c ---- */

/* Charges the time so far to the stage that is ending, and returns that stage. */
Stage enter_stage(Renderer *r, Stage stage);

/* ---- sampler.c ---- */

SamplePlan sampler_for(const Scene *scene, RenderOptions options);
/* Where a sample of the grid lies from its pixel's centre. */
void sample_offset(const SamplePlan *sampler, int sample, float offset[2]);
/* The moment of one of a frame's draws. */
Moment sample_moment(const Renderer *r, int draw);

/* ---- programs.c ---- */

/* Compiles it on first use. NULL if that fails. */
Program *program_for(Renderer *r, PassState *state, Variant variant);
Program *adder_program(Renderer *r);
bool needs_probe(const Renderer *r, const Pass *pass);
/* The texture unit of sv_places. A pass's own samplers take those after it. */
enum { PLACES_UNIT = 0 };

/* ---- draw.c ---- */

/* Makes the program current, with its uniforms and textures as they are at the moment. It may
 * change which surface is in use. */
Program *use_pass(Renderer *r, PassState *state, Variant variant, const Moment *moment);
/* Draws into `to` on the surface in use. Its bottom left pixel is (x, y) of the picture. */
bool draw_rect(Renderer *r, const Pass *pass, Program *program, Rect to, int x, int y,
               const float offset[2], Size picture);
/* Whether a draw may leave pixels untouched. */
bool leaves_gaps(const Pass *pass);

/* ---- textures.c, generated.c ---- */

void make_samplers(Renderer *r);
/* Binds it to the active unit, brought up to `time`. */
bool bind_input(Renderer *r, const Binding *binding, Rational time);
void close_textures(Renderer *r);
/* One face of a generated texture, as 8-bit RGBA. */
void generate_texels(const Texture *texture, Extent extent, int face, uint8_t *texels);
void generate_beat(Rational time, SpectrumRows *rows);

/* ---- direct.c ---- */

/* Shades part of the frame: the whole grid, summed on the device, or the pixels' centres alone.
 * `destination` takes rows the frame's width apart. It is an address, or an offset if a pack buffer
 * is bound. */
bool shade_region(Renderer *r, Rect region, bool whole_grid, uintptr_t destination);

/* ---- adaptive.c ---- */

/* Fills `samples` with the strip's averaged samples. */
bool shade_adaptively(Renderer *r, Rect strip, uint8_t *samples);
void refiner_free(Refiner *refiner);
