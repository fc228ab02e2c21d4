/* Runs a scene on our own engine, and lets a tool run each pass again with probes, on the very
 * inputs that the renderer gave it. All of this rejects. */
#pragma once

#include "base/frame_list.h"
#include "device/native/native_device.h"
#include "inspect/probes/checker.h"
#include "render/onlooker.h"
#include "render/renderer.h"

typedef struct {
    int x, y, face;
} Point;

/* A loop that ran a pixel out of trips. Nothing runs after one is found. */
typedef struct {
    const Node *loop;
    Point at;
} Endless;

typedef struct Guard Guard;

/* The first member of each tool's own struct. */
typedef struct Bench Bench;
struct Bench {
    Onlooker onlooker;
    Arena *arena;
    const Scene *scene;
    /* Each is called for the passes that have code of the user's. The second may be NULL. */
    void (*before_pass)(Bench *bench);
    void (*after_buffer)(Bench *bench, const Image *drawn);
    Picture picture; /* if it has memory, that gets the picture of `kept_frame` */
    int64_t kept_frame;

    BoundPass bound;
    int64_t frame;
    bool is_asked; /* the frame is one of those given, and is not run just for its state */
    bool is_done;  /* a tool sets this to stop */
    Endless endless;

    bool saw_image;
    bool is_guarded; /* the bound pass has been searched for an endless loop */
    Guard *guards;   /* for each pass */
};

/* `frames` must rise. */
void bench_run(Bench *bench, Renderer *renderer, FrameList frames);
/* As the bound pass's place counts. */
int bench_pass_count(const Bench *bench);

/* ---- A pass with probes ---- */

typedef struct Probed Probed;
struct Probed {
    Arena arena; /* with a limit of its own, as each of a device's programs has */
    NativeProgram program;
    bool *floats;
    Word *frame;
    Word *quad; /* the interpreter's work area */
};

typedef struct {
    Probes *probes;
    bool interpreted;
    void (*amend)(Probes *probes, Arena *arena, Kernel *kernel); /* or NULL */
} Probing;

/* With nothing in it. It is freed with the arena. */
Probed *probed_new(Arena *arena);
/* Builds it for the bound pass, unless that was done, and gives it the present inputs. */
void probed_prepare(Bench *bench, Probed *probed, Probing probing);

/* A gang that has been shaded. */
typedef struct {
    const Word *work;
    int size;
    Point points[LARGEST_GANG];
    bool inside[LARGEST_GANG];
} Gang;

static inline const Word *gang_plane(const Gang *gang, int plane) {
    return gang->work + (ptrdiff_t)plane * gang->size;
}

/* Shades every pixel. `visit` sees one gang at a time, in no set order, and must not reject. With
 * `trips`, it looks for an endless loop, and stops at the first. */
typedef void GangVisit(void *context, const Gang *gang);
void sweep(Bench *bench, const Probed *probed, const Trips *trips, GangVisit *visit, void *context);

static inline int lane_of(Point point) { return (point.x & 1) + 2 * (point.y & 1); }
/* Interprets the quad that has the point. The observer may be NULL, and may reject. */
typedef struct Observer Observer;
Gang run_quad(Bench *bench, Probed *probed, Point point, Observer *observer);
