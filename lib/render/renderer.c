#include "render/renderer.h"

#include "device/choice/choice.h"
#include "render/finish.h"
#include "render/plan.h"
#include "render/sound.h"

#include <inttypes.h>

struct Renderer {
    Studio studio;
    Arena arena;
    Take takes[MOST_TAKES];
    Strips strips;
    Finish finish;
    SoundBlock sound;
    int64_t frame;   /* that was sought last, or -1 */
    bool finishes;   /* that frame goes through the finish pass */
    int whole_bands; /* the oldest of those not collected, which are whole already */
    bool is_stale, buffers_are_stale; /* see renderer_note_change() */
};

static void make_tables(void *context) {
    Renderer *r = context;
    Studio *s = &r->studio;
    s->passes = scene_passes(&r->arena, s->scene);
    s->repeats = repeats_start(&r->arena, s->scene, s->passes, &s->plan);
}

/* Ends the stage that a call began. */
static bool done(Renderer *r, bool succeeded) {
    enter_stage(&r->studio.watch, STAGE_COUNT);
    return succeeded && may_continue(r->studio.log);
}

static bool start(Renderer *r, RenderOptions options) {
    Studio *s = &r->studio;
    if (!arena_try(&r->arena, make_tables, r)) return false;
    enter_stage(&s->watch, STAGE_COMPILING);
    s->device = device_open(&(DeviceOrder){s->log, &s->watch, s->scene, s->passes, &s->plan,
                                           options.threads, options.begun_on});
    r->strips = strips_start(s);
    bool opened = s->device != NULL;
    for (int i = 0; opened && i < scene_takes(s->scene); i++)
        opened = take_open(&r->takes[i], &r->strips, i);
    return done(r, opened);
}

/* A filter may stretch the picture's levels, so it gets them unrounded. */
static PixelType image_type(const Scene *scene, PixelType wanted) {
    return scene->filters.count ? PIXELS_F32 : wanted;
}

Renderer *renderer_open(Log *log, const Scene *scene, RenderOptions options) {
    Renderer *r = allocate(log, 1, sizeof *r);
    if (!r) return NULL;
    const PixelType type = image_type(scene, options.type);
    *r = (Renderer){.studio = {.log = log,
                               .scene = scene,
                               .plan = plan_samples(scene, type, options.unclamped),
                               .watch = stopwatch_start(log)},
                    .arena = {.log = log},
                    .finish = {.takes = r->takes, .type = type},
                    .frame = -1};
    if (start(r, options)) return r;
    renderer_close(r);
    return NULL;
}

bool renderer_enter(Renderer *r) { return r->studio.device->call->enter(r->studio.device); }

void renderer_leave(Renderer *r) { r->studio.device->call->leave(r->studio.device); }

void renderer_close(Renderer *r) {
    if (!r) return;
    if (r->studio.device) r->studio.device->call->close(r->studio.device);
    for (int i = 0; i < COUNT(r->takes); i++) take_close(&r->takes[i]);
    finish_end(&r->finish);
    strips_end(&r->strips);
    free(r->sound.pixels);
    arena_free(&r->arena);
    free(r);
}

const char *renderer_name(const Renderer *r) { return r->studio.device->name; }

const char *renderer_identity(const Renderer *r) { return r->studio.device->identity; }

int renderer_band_rows(const Renderer *r) { return r->strips.rows; }

int renderer_depth(const Renderer *r) { return r->studio.device->pipelined ? BANDS_IN_FLIGHT : 1; }

static bool land_bands(Renderer *r) {
    for (; r->strips.collected < r->strips.drawn; r->whole_bands++)
        if (!strips_collect(&r->strips)) return false;
    return true;
}

bool renderer_seek(Renderer *r, int64_t frame, Rational time) {
    const bool is_same = frame == r->frame && ratio_compare(time, r->takes->moment.time) == 0;
    if (is_same && !r->is_stale) return true;
    if (r->buffers_are_stale && (frame <= r->frame || !r->studio.scene->buffers_have_state))
        r->takes[0].tick.number = r->takes[1].tick.number = -1;
    r->is_stale = r->buffers_are_stale = false;
    r->finishes = needs_finish(r->studio.scene, time);
    const bool found = r->finishes ? land_bands(r) && finish_seek(&r->finish, frame, time)
                                   : take_seek(r->takes, frame, time);
    r->frame = found ? frame : -1;
    return done(r, found);
}

void renderer_note_change(Renderer *r, bool in_buffers) {
    r->is_stale = true;
    r->buffers_are_stale |= in_buffers;
}

bool renderer_draw(Renderer *r, const Picture *rows, int first_row) {
    r->whole_bands += r->finishes;
    return done(r, r->finishes ? finish_draw(&r->finish, rows, first_row)
                               : take_draw(r->takes, rows, first_row));
}

bool renderer_collect(Renderer *r) {
    const bool is_whole = r->whole_bands > 0;
    r->whole_bands -= is_whole;
    enter_stage(&r->studio.watch, STAGE_READING);
    return done(r, is_whole || strips_collect(&r->strips));
}

void renderer_set_onlooker(Renderer *r, Onlooker *onlooker) { r->studio.onlooker = onlooker; }

bool renderer_sound(Renderer *r, int64_t first, int count, float *stereo) {
    const Scene *scene = r->studio.scene;
    Take *take = &r->takes[scene->sound_reads_buffers ? scene_takes(scene) - 1 : 0];
    if (scene->sound_reads_buffers && !done(r, take_seek(take, 0, scene->start))) return false;
    return shade_sound(&take->feeder, &r->sound, first, count, stereo);
}

void renderer_report(const Renderer *r) {
    const Studio *s = &r->studio;
    if (r->strips.pixels_made > 0)
        detail(s->log, "samples: %.2f a pixel", (double)s->samples_taken / r->strips.pixels_made);
    if (s->repeats.saved) detail(s->log, "repeats: %" PRId64 " draws were saved", s->repeats.saved);
    detail(s->log, "cpu: %.3f s after compiling", stopwatch_cpu(&s->watch));
}

const char *scene_glsl(Arena *arena, const Scene *scene) {
    const SamplePlan plan = plan_samples(scene, image_type(scene, PIXELS_U8), false);
    return device_glsl(arena, scene_passes(arena, scene), &plan);
}
