#include "job/film.h"

#include "base/path.h"
#include "inspect/seam.h"
#include "job/identity.h"
#include "output/outputs.h"
#include "output/planner.h"
#include "parts/parts.h"

#include <inttypes.h>

enum { MOST_HELD = 8 };

typedef struct {
    sv_job *job;
    Film film;
    Outputs *outputs;
    const OutputNeeds *needs;
    Sound *sound;
    Seam *seam;
    int band_rows;
    Band *held[MOST_HELD]; /* drawn and not yet collected, oldest first */
    int held_count;
    int64_t done, rendered;
} Run;

static bool read_sound(void *context, int64_t first, int count, float *stereo) {
    Run *run = context;
    const Scene *scene = run->job->scene;
    const Rational start = ratio_add(scene->start, scene->soundtrack_start);
    first += ratio_floor(ratio_mul(start, whole(run->film.sample_rate)));
    if (scene->sound) return renderer_sound(run->job->renderer, first, count, stereo);
    if (!run->sound)
        run->sound = sound_open(&run->job->log, scene->soundtrack, run->film.sample_rate);
    return run->sound && sound_read(run->sound, first, count, stereo);
}

static void describe_film(Run *run) {
    sv_job *job = run->job;
    const Scene *scene = job->scene;
    const Settings *settings = &scene->settings;
    run->film = (Film){.name = path_stem(&job->work, settings->shader.path),
                       .width = scene->size.width,
                       .height = scene->size.height,
                       .fps = scene->fps,
                       .start = scene->start,
                       .step = scene->step,
                       .frames = scene->frames,
                       .alpha = settings->alpha == SWITCH_ON,
                       .threads = job_threads(job),
                       .inputs = &job->inputs,
                       .sample_rate = scene->sound        ? SOUND_SAMPLE_RATE
                                      : scene->soundtrack ? scene->soundtrack->sample_rate
                                                          : 0,
                       .read_sound = read_sound,
                       .sound_context = run};
    if (settings->shards || settings->resume == SWITCH_ON) run->film.identity = job_identity(job);
}

static void report_progress(const Run *run) {
    log_event(&run->job->log,
              (sv_event){SV_EVENT_PROGRESS, "rendering", run->done, run->needs->count});
}

static bool send_oldest(Run *run) {
    Band *band = run->held[0];
    memmove(run->held, run->held + 1, (size_t)--run->held_count * sizeof *run->held);
    const bool ends_frame = band->first_row + band->rows.height == run->film.height;
    if (!renderer_collect(run->job->renderer)) return false;
    seam_keep(run->seam, frames_at(run->needs->frames, band->place), &band->rows, band->first_row);
    if (!outputs_send(run->outputs, band)) return false;
    run->done += ends_frame;
    if (ends_frame) report_progress(run);
    return true;
}

static bool draw_frame(Run *run, int64_t place) {
    Renderer *renderer = run->job->renderer;
    const Scene *scene = run->job->scene;
    const int64_t frame = frames_at(run->needs->frames, place);
    const Rational still = scene->settings.time;
    if (!renderer_seek(renderer, frame,
                       is_given(still) ? ratio_add(scene->start, still) : scene_time(scene, frame)))
        return false;
    /* Bands are measured from the bottom, so the top one is the short one. */
    for (int row = 0, rows; row < run->film.height; row += rows) {
        rows = (run->film.height - row - 1) % run->band_rows + 1;
        Band *band = outputs_take_band(run->outputs, place, row, rows);
        if (!band || !renderer_draw(renderer, &band->rows, row)) return false;
        run->held[run->held_count++] = band;
        if (run->held_count == renderer_depth(renderer) && !send_oldest(run)) return false;
    }
    run->rendered++;
    return true;
}

static bool draw_frames(Run *run) {
    const OutputNeeds *needs = run->needs;
    for (int64_t place = needs->first_place; place < needs->first_place + needs->count; place++)
        run->done += !outputs_want(run->outputs, place);
    report_progress(run);
    for (int64_t place = needs->first_place; place < needs->first_place + needs->count; place++)
        if (outputs_want(run->outputs, place) && !draw_frame(run, place)) return false;
    while (run->held_count)
        if (!send_oldest(run)) return false;
    return true;
}

static void report_times(sv_job *job) {
    const double *seconds = job->log.seconds;
    detail(&job->log,
           "time: compiling %.3f s, shading %.3f s, refining %.3f s, reading back %.3f s, "
           "converting %.3f s, encoding %.3f s",
           seconds[STAGE_COMPILING], seconds[STAGE_SHADING], seconds[STAGE_REFINING],
           seconds[STAGE_READING], seconds[STAGE_CONVERTING], seconds[STAGE_ENCODING]);
    renderer_report(job->renderer);
}

static void run_film(void *context) {
    Run *run = context;
    sv_job *job = run->job;
    describe_film(run);
    Plan *plan = plan_outputs(&job->work, &job->scene->settings, &run->film);
    plan_parts(&job->work, plan);
    const char *begun_on = resumed_renderer(&job->work, plan);
    if (begun_on) detail(&job->log, "--resume: the renderer of the earlier work: %s", begun_on);
    run->outputs = outputs_new(&job->work, plan);
    run->needs = &plan->needs;
    require(job, may_continue(&job->log));
    open_renderer(job, run->needs->type, run->needs->unclamped);
    Renderer *renderer = job->renderer;
    run->band_rows = run->needs->whole_frames ? run->film.height
                                              : MIN(run->film.height, renderer_band_rows(renderer));
    const char *device =
        text_format(&job->work, "%s, %s", renderer_name(renderer), renderer_version(renderer));
    run->seam = seam_watch(&job->work, job->scene, run->needs->type);
    require(job, outputs_open(run->outputs, device, run->band_rows, renderer_depth(renderer)) &&
                     draw_frames(run) && seam_check(run->seam, renderer) &&
                     may_continue(&job->log));
    set_fact(job, "rendered", "%" PRId64, run->rendered);
    require(job, outputs_finish(run->outputs));
}

void render_film(sv_job *job) {
    load_scene(job);
    Run run = {.job = job};
    const bool finished = arena_try(&job->work, run_film, &run);
    outputs_close(run.outputs);
    sound_close(run.sound);
    if (finished) report_times(job);
}
