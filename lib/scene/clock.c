#include "scene/clock.h"

#include "base/bounds.h"

#include <inttypes.h>

static int64_t frames_in(const Scene *scene, Rational duration) {
    return MAX(1, ratio_ceil(ratio_mul(duration, scene->fps)));
}

static bool has_own_rate(const Scene *scene) {
    return ratio_compare(scene->tick_rate, scene->fps) != 0;
}

static void set_ticks(Arena *arena, Scene *scene) {
    const Settings *settings = &scene->settings;
    const bool has_buffers = scene->buffers.count > 0;
    scene->tick_rate = has_buffers && is_given(settings->sim_fps) ? settings->sim_fps : scene->fps;
    scene->accumulate = has_buffers ? settings->accumulate : 0;
    if (!scene->accumulate || !(is_given(settings->sim_fps) || settings->warmup.num)) return;
    settings_blame(arena->log, settings, "accumulate");
    reject(arena, SV_USAGE,
           "--accumulate starts the buffers afresh for each frame, so it cannot go with %s",
           settings->warmup.num ? "--warmup; --start moves the time" : "--sim-fps");
}

void start_clock(Arena *arena, Scene *scene) {
    const Settings *settings = &scene->settings;
    scene->step = settings->loop
                      ? ratio_div(settings->duration, whole(frames_in(scene, settings->duration)))
                      : ratio_div(whole(1), scene->fps);
    scene->warmup = settings->warmup.num ? ratio_ceil(ratio_div(settings->warmup, scene->step)) : 0;
    settings_blame(arena->log, settings, "warmup");
    if (scene->warmup > LIMIT_FRAMES)
        reject(arena, SV_INPUT, "a warm-up of %" PRId64 " frames is past the limit of %d",
               scene->warmup, LIMIT_FRAMES);
    scene->start = ratio_add(is_given(settings->start) ? settings->start : whole(0),
                             ratio_mul(whole(scene->warmup), scene->step));
    set_ticks(arena, scene);
    parse_date(settings->date ? settings->date : "2000-01-01", &scene->date);
}

/* The film's end has no picture, so 100% is its last frame. */
static void settle_time(Scene *scene) {
    Settings *settings = &scene->settings;
    if (!settings->time_is_share) return;
    const Rational place = ratio_mul(settings->time, whole(scene->frames));
    const Rational last = whole(scene->frames - 1);
    settings->time = ratio_mul(ratio_compare(place, last) < 0 ? place : last, scene->step);
}

void set_length(Arena *arena, Scene *scene, Rational duration) {
    const Settings *settings = &scene->settings;
    scene->frames = frames_in(scene, duration);
    settings_blame(arena->log, settings, settings->loop ? "loop" : "duration");
    if (scene->frames > LIMIT_FRAMES)
        reject(arena, SV_INPUT, "%" PRId64 " frames are past the limit of %d", scene->frames,
               LIMIT_FRAMES);
    const int64_t ticks = tick_shown(scene, scene->frames, scene->start).number;
    settings_blame(arena->log, settings, "sim-fps");
    if (has_own_rate(scene) && ticks > LIMIT_FRAMES)
        reject(arena, SV_INPUT, "%" PRId64 " steps of --sim-fps are past the limit of %d", ticks,
               LIMIT_FRAMES);
    settle_time(scene);
}

Rational scene_length(const Scene *scene) { return ratio_mul(whole(scene->frames), scene->step); }

Rational tick_length(const Scene *scene) {
    return ratio_mul(scene->step, ratio_div(scene->fps, scene->tick_rate));
}

static Tick regular_tick(const Scene *scene, int64_t number) {
    return (Tick){number, ratio_add(scene_time(scene, -scene->warmup),
                                    ratio_mul(whole(number), tick_length(scene)))};
}

Tick tick_shown(const Scene *scene, int64_t frame, Rational time) {
    const int64_t run = frame + scene->warmup;
    if (scene->accumulate) return (Tick){scene->accumulate - 1, time};
    if (!has_own_rate(scene)) return (Tick){run, time};
    return regular_tick(
        scene, ratio_floor(ratio_mul(whole(run), ratio_div(scene->tick_rate, scene->fps))));
}

Tick tick_toward(const Scene *scene, Tick shown, int64_t number) {
    return scene->accumulate || number == shown.number ? (Tick){number, shown.time}
                                                       : regular_tick(scene, number);
}

Rational pass_rate(const Scene *scene, const Pass *pass) {
    return pass->target && !pass->target->in_filter ? scene->tick_rate : scene->fps;
}

/* From 0 at `from` to 1 at `length` after it. With no length it is 1 throughout. */
static double ramp(Rational from, Rational time, Rational length) {
    if (!length.num) return 1;
    return CLAMP(ratio_value(ratio_div(ratio_sub(time, from), length)), 0, 1);
}

double fade_level(const Scene *scene, Rational time) {
    return ramp(scene->start, time, scene->settings.fade_in) *
           ramp(time, scene_time(scene, scene->frames - 1), scene->settings.fade_out);
}

double crossfade_share(const Scene *scene, Rational time) {
    return 1 - ramp(scene->start, time, scene->settings.crossfade);
}

Rational playing_time(const Scene *scene, Rational span) {
    return span.num ? ratio_div(span, ratio_mul(scene->step, scene->fps)) : whole(0);
}
