#include "job/film.h"

#include "base/path.h"
#include "compare/seam.h"
#include "job/identity.h"
#include "job/idle.h"
#include "job/sound.h"
#include "output/claims.h"
#include "output/outputs.h"
#include "output/planner.h"
#include "parts/parts.h"
#include "scene/piped.h"

#include <inttypes.h>

enum { MOST_HELD = 8 };

typedef struct {
    sv_job *job;
    Film film;
    Outputs *outputs;
    const OutputNeeds *needs;
    FilmSound sound;
    Seam *seam;
    int band_rows;
    Band *held[MOST_HELD]; /* drawn and not yet collected, oldest first */
    int held_count;
    int64_t places[RENDITION_COUNT]; /* how many frames of each the outputs take */
    int64_t done, total, rendered;
    bool has_ended; /* with the video on standard input */
} Run;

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
                       .is_piped = scene->piped != NULL,
                       .is_open_ended = scene->is_open_ended,
                       .alpha = settings->alpha == SWITCH_ON,
                       .threads = job_threads(job),
                       .inputs = &job->inputs,
                       .timecode = scene->timecode,
                       .sample_rate = film_sample_rate(scene),
                       .read_sound = film_sound_read,
                       .sound_context = &run->sound};
    run->sound.job = job;
}

static void report_progress(const Run *run) {
    log_event(&run->job->log,
              (sv_event){SV_EVENT_PROGRESS, "rendering", run->done, .total = run->total});
}

static bool send_oldest(Run *run) {
    Band *band = run->held[0];
    memmove(run->held, run->held + 1, (size_t)--run->held_count * sizeof *run->held);
    const bool ends_frame = ends_picture(band, run->film.height);
    if (!renderer_collect(run->job->renderer)) return false;
    seam_keep(run->seam, frames_at(run->needs->frames, band->place), &band->rows, band->first_row);
    if (!outputs_send(run->outputs, band)) return false;
    run->done += ends_frame;
    if (ends_frame) report_progress(run);
    return true;
}

/* Where the video ends, an open-ended film does too. Any other goes on with its last picture. */
static bool follow_pipe(Run *run, int64_t place, Rational time) {
    Log *log = &run->job->log;
    const int64_t frame = frames_at(run->needs->frames, place);
    bool has_ended = false;
    if (!piped_has_ended(run->job->scene, time, &has_ended)) return false;
    if (!run->needs->is_open_ended) {
        if (has_ended)
            warn(log, SV_INPUT,
                 "standard input ends before the film does, so its last picture stays");
        return true;
    }
    run->has_ended = has_ended;
    if (has_ended && !place)
        return fail(log, SV_INPUT, "standard input ends before frame %" PRId64, frame);
    return has_ended || place < run->needs->count - 1 ||
           fail(log, SV_INPUT, "standard input is past the limit of %" PRId64 " frames",
                run->film.frames);
}

static bool draw_frame(Run *run, int64_t place) {
    Renderer *renderer = run->job->renderer;
    const Scene *scene = run->job->scene;
    const int64_t frame = frames_at(run->needs->frames, place);
    const Rational still = scene->settings.time;
    const Rational time =
        is_given(still) ? ratio_add(scene->start, still) : scene_time(scene, frame);
    if (!renderer_seek(renderer, frame, time) || (scene->piped && !follow_pipe(run, place, time)))
        return false;
    if (run->has_ended) return true;
    /* Bands are measured from the bottom, so the top one is the short one. */
    for (int row = 0, rows; row < run->film.height; row += rows) {
        rows = (run->film.height - row - 1) % run->band_rows + 1;
        Band *band = outputs_take_band(run->outputs, place, row, rows);
        if (!band || !renderer_draw(renderer, &band->rows, row)) return false;
        run->held[run->held_count++] = band;
        if (run->held_count == renderer_depth(renderer) && !send_oldest(run)) return false;
    }
    return true;
}

static bool draw_frames(Run *run, Rendition rendition) {
    const int64_t first = run->needs->first_place;
    int64_t drawn = 0;
    report_progress(run);
    for (int64_t place = first; place < first + run->places[rendition]; place++) {
        if (!outputs_want(run->outputs, rendition, place)) continue;
        if (!draw_frame(run, place)) return false;
        if (run->has_ended) break;
        drawn++;
    }
    run->rendered = MAX(run->rendered, drawn);
    while (run->held_count)
        if (!send_oldest(run)) return false;
    if (run->has_ended) outputs_end_at(run->outputs, drawn);
    return true;
}

/* Frames that --resume found finished count as done from the start. */
static void count_frames(Run *run) {
    const int64_t first = run->needs->first_place;
    for (Rendition rendition = 0; rendition < RENDITION_COUNT; rendition++) {
        run->total += run->places[rendition];
        for (int64_t place = first; place < first + run->places[rendition]; place++)
            run->done += !outputs_want(run->outputs, rendition, place);
    }
}

/* It does not depend on what is left to draw, so that a second run gives the first one's verdict.
 * The first shard of a scene with state leaves it to the last, which has run the buffers anyway. */
static bool answers_for_seam(const Run *run) {
    const OutputNeeds *needs = run->needs;
    const Scene *scene = run->job->scene;
    const bool is_first = needs->first_place == 0,
               is_last = needs->first_place + needs->count == frames_count(needs->frames);
    return needs->count && !scene->piped && frames_include(needs->frames, 0) &&
           frames_include(needs->frames, scene->frames - 1) &&
           (is_last || (is_first && !scene->stateful));
}

/* The first to be drawn opens the outputs, which record its renderer. */
static void draw_rendition(Run *run, Rendition rendition) {
    sv_job *job = run->job;
    const bool is_first = !job->renderer;
    if (!is_first) detail(&job->log, "drawing the frames again, for outputs of another depth");
    close_renderer(job);
    open_renderer(job, rendition_type(rendition), rendition == RENDITION_UNCLAMPED);
    Renderer *renderer = job->renderer;
    if (is_first) {
        require(job, outputs_open(run->outputs, renderer_identity(renderer)));
        if (!run->needs->is_open_ended) count_frames(run);
    }
    run->band_rows = run->needs->whole_frames ? run->film.height
                                              : MIN(run->film.height, renderer_band_rows(renderer));
    run->seam = is_first && answers_for_seam(run)
                    ? seam_watch(&job->work, job->scene, rendition_type(rendition))
                    : NULL;
    require(job, outputs_begin(run->outputs, rendition, run->band_rows, renderer_depth(renderer)) &&
                     draw_frames(run, rendition) && seam_check(run->seam, renderer) &&
                     may_continue(&job->log));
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

/* Returns the plan, and in `writes` its files. */
static Plan *plan_film(Run *run, Claims *writes) {
    sv_job *job = run->job;
    Plan *plan = plan_outputs(&job->work, &job->scene->settings, &run->film);
    plan_parts(&job->work, plan);
    warn_of_idle_in_outputs(&job->work, job->scene, plan, &job->idle);
    claim_outputs(&job->work, plan, writes);
    claim_work(&job->work, plan, writes);
    return plan;
}

Claims film_writes(sv_job *job) {
    Run run = {.job = job};
    Claims writes = {0};
    describe_film(&run);
    const Plan *plan = plan_film(&run, &writes);
    const OutputNeeds *needs = &plan->needs;
    const FrameList drawn =
        frames_between(&job->work, needs->frames, needs->first_place, MAX(needs->count, 1));
    set_fact(job, "drawn", "%s", frames_text(&job->work, drawn));
    set_fact(job, "outputs", "%d", plan->destinations.count);
    return writes;
}

static void run_film(void *context) {
    Run *run = context;
    sv_job *job = run->job;
    const Settings *settings = &job->scene->settings;
    describe_film(run);
    if (settings->shards || settings->resume == SWITCH_ON) run->film.identity = job_identity(job);
    Claims writes = {0};
    Plan *plan = plan_film(run, &writes);
    refuse_clashes(&job->work, writes, &job->inputs);
    job->begun_on = resumed_renderer(&job->work, plan);
    if (job->begun_on)
        detail(&job->log, "--resume: the renderer of the earlier work: %s", job->begun_on);
    run->outputs = outputs_new(&job->work, plan);
    run->needs = &plan->needs;
    require(job, may_continue(&job->log));
    EACH (each, plan->destinations)
        run->places[each->rendition] = MAX(run->places[each->rendition], each->count);
    for (Rendition rendition = 0; rendition < RENDITION_COUNT; rendition++)
        if (run->places[rendition]) draw_rendition(run, rendition);
    if (!job->renderer) draw_rendition(run, RENDITION_BYTES); /* sound alone */
    set_fact(job, "rendered", "%" PRId64, run->rendered);
    require(job, outputs_finish(run->outputs));
}

void render_film(sv_job *job) {
    load_scene(job);
    Run run = {.job = job};
    const bool finished = arena_try(&job->work, run_film, &run);
    outputs_close(run.outputs);
    film_sound_end(&run.sound);
    if (finished) report_times(job);
}
