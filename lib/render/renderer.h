/* Scene + frame number -> pixels. Frame n is the same alone, in a range or in tiles. */
#pragma once

#include "base/picture.h"
#include "scene/scene.h"

typedef struct Renderer Renderer;

typedef struct {
    PixelType type; /* of the rows wanted: PIXELS_U8 or PIXELS_F32 */
    bool unclamped;
    int threads;
    const char *begun_on; /* renderer_identity() of the work that is resumed, or NULL */
} RenderOptions;

/* Opens the device and compiles every pass. The scene must outlive the renderer. The other
 * functions may be called between this or renderer_enter(), and renderer_leave(). */
Renderer *renderer_open(Log *log, const Scene *scene, RenderOptions options);
bool renderer_enter(Renderer *renderer);
void renderer_leave(Renderer *renderer);
void renderer_close(Renderer *renderer);

const char *renderer_name(const Renderer *renderer);
/* The same for any two devices that draw the same pictures. */
const char *renderer_identity(const Renderer *renderer);
/* A band's edges must lie at multiples of this many rows from the bottom, or at the top. */
int renderer_band_rows(const Renderer *renderer);
/* How many bands may be drawn before the first is collected. */
int renderer_depth(const Renderer *renderer);

/* Runs the buffers up to and including `frame`, which is shown at `time`. */
bool renderer_seek(Renderer *renderer, int64_t frame, Rational time);
/* A uniform or a picture has changed, so even the same frame must be worked out again. */
void renderer_note_change(Renderer *renderer, bool in_buffers);
/* Starts on rows of that frame, from `first_row` counted from the top. `rows` is laid out as
 * picture_bottom_up() does it, and is whole once renderer_collect() has come to it. */
bool renderer_draw(Renderer *renderer, const Picture *rows, int first_row);
/* Completes the oldest band that was drawn and not yet collected. */
bool renderer_collect(Renderer *renderer);

/* It is told of each pass from now on. NULL is nobody. */
typedef struct Onlooker Onlooker;
void renderer_set_onlooker(Renderer *renderer, Onlooker *onlooker);

/* Stereo pairs from the scene's sound pass, at SOUND_SAMPLE_RATE. */
bool renderer_sound(Renderer *renderer, int64_t first, int count, float *stereo);
/* Logs the samples taken and the CPU time used. */
void renderer_report(const Renderer *renderer);

/* What a driver is given for each pass. */
const char *scene_glsl(Arena *arena, const Scene *scene);
