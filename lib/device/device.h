/* The seam between the renderer, which decides what to shade, and a device, which shades it.
 *
 * A device is opened for one scene. Coordinates count from the bottom left, rows in memory run from
 * the bottom up, and a call that fails has said why in the log. */
#pragma once

#include "base/picture.h"
#include "base/pool.h"
#include "base/stopwatch.h"
#include "scene/sizes.h"

enum { LARGEST_GRID = 16, MOST_LAYERS = 8 };

typedef struct {
    int x, y, width, height;
} Rect;

/* How the image pass is sampled. It follows from the scene and the options alone. */
typedef struct {
    int grid, draws; /* draws: the grid's samples, or the moments if they are more */
    PixelType type;  /* in which samples come back */
    bool alpha, clamped, linear, premultiplied;
    bool adaptive; /* where the device suits it */
    bool in_quads; /* the shader takes derivatives, so pixels come four at a time */
    bool fused;    /* the shader is so short that the device should sum every full grid itself */
    float offsets[LARGEST_GRID * LARGEST_GRID][2]; /* from a pixel's centre */
} SamplePlan;

static inline const float *draw_offset(const SamplePlan *plan, int draw) {
    return plan->offsets[draw % (plan->grid * plan->grid)];
}

/* What a device is opened for. All of it outlives the device. */
typedef struct {
    Log *log;
    Stopwatch *watch;
    const Scene *scene;
    Passes passes;
    const SamplePlan *plan;
    int threads;
    const char *begun_on; /* the identity of the device whose work is to be continued, or NULL */
} DeviceOrder;

/* ---- Images ---- */

/* A device holds an image for each of the scene's textures, and two for each of its targets. Each
 * take's follow those of the one before. */
typedef int ImageId;
enum { NO_IMAGE = -1 };

static inline ImageId texture_image(const Texture *texture) { return texture->index; }
static inline ImageId target_image(const Scene *scene, const RenderTarget *target, int side) {
    return scene->textures.count + 2 * target->index + side;
}
static inline int images_in_take(const Scene *scene) {
    return scene->textures.count + 2 * scene->targets.count;
}
static inline int image_count(const Scene *scene) {
    return scene_takes(scene) * images_in_take(scene);
}

/* Packed RGBA texels for an image, or for one face of it. */
typedef struct {
    Shape shape;
    Extent extent;
    bool mipmapped;
    int face;
    PixelType type;
    const void *texels;
} Upload;

/* ---- Shading ---- */

/* What a pass reads. */
typedef struct {
    int pass;              /* its place in the order's passes */
    const ImageId *images; /* for each of its bindings */
    /* For each moment, the numbers of each of its values in turn. Draw n takes moment n if there is
     * more than one. */
    const double *numbers;
    int moments, numbers_a_moment;
} PassInputs;

typedef enum { COVER_CENTRES, COVER_GRID } Coverage;

/* Memory for a rectangle of samples. */
typedef struct {
    uint8_t *bottom_left;
    int row_pixels;
} SampleRows;

typedef struct {
    uint16_t x, y;
} Pixel;

/* Some of the grid's samples, for each pixel of an area or of a list. */
typedef struct {
    Rect area;           /* if there is no list */
    const Pixel *pixels; /* each four stand for a quad, in rows */
    int pixel_count;     /* of the list or the area; at most the device's `batch` */
    const int *samples;
    int sample_count; /* at most MOST_LAYERS */
} SampleBatch;

typedef struct Device Device;

typedef struct {
    /* Take and give up the calling thread. A device is open on the thread that opened it. */
    bool (*enter)(Device *device);
    void (*leave)(Device *device);
    void (*close)(Device *device);

    /* Makes a target's image this size, and zero. */
    bool (*make_image)(Device *device, ImageId image, const RenderTarget *target, Size size);
    void (*clear_image)(Device *device, ImageId image);
    bool (*fill_image)(Device *device, ImageId image, const Upload *upload);
    /* Readies an image that was filled, cleared or shaded for reading. */
    void (*finish_image)(Device *device, ImageId image);

    /* Chooses what the calls below shade. The inputs last until the next such call. */
    bool (*bind)(Device *device, const PassInputs *inputs);
    /* These three run as tasks of the device's pool, and `worker` is the task's. */
    bool (*shade_image)(Device *device, int worker, ImageId image, int face, Rect rect);
    /* The mean of the samples, in the plan's type; or a sound or finish pass's own floats. */
    bool (*shade_rect)(Device *device, int worker, Rect rect, Coverage coverage, SampleRows to);
    /* A layer of `pixel_count` samples, in the plan's type, for each of the batch's samples. */
    bool (*shade_batch)(Device *device, int worker, const SampleBatch *batch, uint8_t *layers);

    /* For a pipelined device: starts on a rectangle's full grid, and does not wait. */
    bool (*queue_rect)(Device *device, Rect rect);
    /* The packed rows of the oldest one queued. They last until the next call. */
    const uint8_t *(*collect)(Device *device);

    /* Reports what went wrong since the last call, if asked after waiting for all that was begun.
     */
    bool (*check)(Device *device, bool wait);
} DeviceFunctions;

/* The first member of each kind's own struct. */
struct Device {
    const DeviceFunctions *call;
    const char *name;
    const char *identity; /* the same for any two that draw the same pictures; stored with work */
    int largest_image;    /* a side */
    Pool *pool;           /* NULL if it shades from the calling thread alone */
    Size task;            /* the largest rectangle for one call; zero for any */
    int batch;            /* in pixels */
    bool pipelined;       /* waiting for a result is dear, so whole frames are kept in flight */
    bool follows_leads;   /* see render/leads.h. A driver's frames stay those of release 1.0.0 */
};
