#include "render/renderer.h"

#include "device/choice/choice.h"
#include "render/buffers.h"
#include "render/plan.h"
#include "render/sound.h"
#include "render/strips.h"

struct Renderer {
    Studio studio;
    Arena arena;
    Feeder feeder;
    Strips strips;
    SoundBlock sound;
    int64_t simulated; /* the last frame whose buffers have run, or -1 */
    Moment moment;     /* of the image pass */
};

static void list_passes(void *context) {
    Renderer *r = context;
    r->studio.passes = scene_passes(&r->arena, r->studio.scene);
}

/* Ends the stage that a call began. */
static bool done(Renderer *r, bool succeeded) {
    enter_stage(&r->studio.watch, STAGE_COUNT);
    return succeeded && may_continue(r->studio.log);
}

static bool start(Renderer *r, RenderOptions options) {
    Studio *s = &r->studio;
    if (!arena_try(&r->arena, list_passes, r)) return false;
    enter_stage(&s->watch, STAGE_COMPILING);
    s->device = device_open(&(DeviceOrder){s->log, &s->watch, s->scene, s->passes, &s->plan,
                                           options.threads, options.begun_on});
    r->strips = strips_start(s);
    return done(r, s->device && feeder_open(&r->feeder, s));
}

Renderer *renderer_open(Log *log, const Scene *scene, RenderOptions options) {
    Renderer *r = allocate(log, 1, sizeof *r);
    if (!r) return NULL;
    *r = (Renderer){.studio = {.log = log,
                               .scene = scene,
                               .plan = plan_samples(scene, options.type, options.unclamped),
                               .watch = stopwatch_start(log)},
                    .arena = {.log = log},
                    .simulated = -1};
    if (start(r, options)) return r;
    renderer_close(r);
    return NULL;
}

bool renderer_enter(Renderer *r) { return r->studio.device->call->enter(r->studio.device); }

void renderer_leave(Renderer *r) { r->studio.device->call->leave(r->studio.device); }

void renderer_close(Renderer *r) {
    if (!r) return;
    if (r->studio.device) r->studio.device->call->close(r->studio.device);
    feeder_close(&r->feeder);
    strips_end(&r->strips);
    free(r->sound.pixels);
    arena_free(&r->arena);
    free(r);
}

const char *renderer_name(const Renderer *r) { return r->studio.device->name; }

const char *renderer_identity(const Renderer *r) { return r->studio.device->identity; }

int renderer_band_rows(const Renderer *r) { return r->strips.rows; }

int renderer_depth(const Renderer *r) { return r->studio.device->pipelined ? BANDS_IN_FLIGHT : 1; }

bool renderer_seek(Renderer *r, int64_t frame, Rational time) {
    const Scene *scene = r->studio.scene;
    if (frame == r->simulated && ratio_compare(time, r->moment.time) == 0) return true;
    r->moment = (Moment){frame, time, scene->step, time, scene->size};
    enter_stage(&r->studio.watch, STAGE_SHADING);
    const bool whole_again = simulate(&r->feeder, r->simulated, frame, time);
    r->simulated = whole_again ? frame : -1;
    return done(r, whole_again);
}

bool renderer_draw(Renderer *r, const Picture *rows, int first_row) {
    enter_stage(&r->studio.watch, STAGE_SHADING);
    return done(r, feed_pass(&r->feeder, r->studio.scene->buffers.count, r->moment) &&
                       strips_draw(&r->strips, rows, first_row));
}

bool renderer_collect(Renderer *r) {
    enter_stage(&r->studio.watch, STAGE_READING);
    return done(r, strips_collect(&r->strips));
}

bool renderer_sound(Renderer *r, int64_t first, int count, float *stereo) {
    return shade_sound(&r->feeder, &r->sound, first, count, stereo);
}

void renderer_report(const Renderer *r) {
    const Studio *s = &r->studio;
    if (r->strips.pixels_made > 0)
        detail(s->log, "samples: %.2f a pixel", (double)s->samples_taken / r->strips.pixels_made);
    detail(s->log, "cpu: %.3f s after compiling", stopwatch_cpu(&s->watch));
}

const char *scene_glsl(Arena *arena, const Scene *scene) {
    const SamplePlan plan = plan_samples(scene, PIXELS_U8, false);
    return device_glsl(arena, scene_passes(arena, scene), &plan);
}
