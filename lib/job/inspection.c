#include "job/inspection.h"

#include "base/bounds.h"
#include "inspect/report.h"
#include "inspect/trace.h"
#include "options/frames.h"

static int by_first(const void *a, const void *b) {
    const int64_t first = ((const FrameRun *)a)->first, second = ((const FrameRun *)b)->first;
    return (first > second) - (first < second);
}

/* Each once, since buffers only run forwards. */
static FrameList in_order(Arena *arena, FrameList given) {
    if (frames_count(given) > LIMIT_INSPECTED_FRAMES)
        reject(arena, SV_INPUT, "--frames: at most %d frames can be looked into at once",
               LIMIT_INSPECTED_FRAMES);
    FrameList all = {0}, frames = {0};
    for (int64_t i = 0; i < frames_count(given); i++)
        PUSH(arena, all, (FrameRun){frames_at(given, i), 1, 1});
    if (all.count) qsort(all.at, (size_t)all.count, sizeof *all.at, by_first);
    EACH (run, all)
        if (run == all.at || run->first != run[-1].first) PUSH(arena, frames, *run);
    return frames;
}

static FrameList frames_asked(Arena *arena, const Scene *scene, bool only_one) {
    const Settings *settings = &scene->settings;
    const FilmLength film = {scene->step, scene->frames, scene->is_open_ended};
    if (is_given(settings->time) && settings->frames)
        reject(arena, SV_USAGE, "--time picks one moment, so it cannot go with --frames");
    if (is_given(settings->time)) return frames_at_time(arena, settings->time, scene->step);
    const FrameList frames = settings->frames ? frames_parse(arena, settings->frames, film)
                             : only_one || scene->is_open_ended
                                 ? frames_run(arena, 0, 1)
                                 : frames_first_middle_last(arena, scene->frames);
    if (only_one && frames_count(frames) > 1)
        reject(arena, SV_USAGE, "--pixel follows one frame; give --frames one number");
    return in_order(arena, frames);
}

/* Each pixel is shaded once, at its centre. */
static void load_for_inspection(sv_job *job) {
    load_scene(job);
    job->scene->is_inspected = true;
    job->scene->samples = job->scene->settings.motion_blur = 1;
}

void debug_shader(sv_job *job) {
    Arena *arena = &job->work;
    load_for_inspection(job);
    const bool traces = job->scene->settings.pixel.given;
    const FrameList frames = frames_asked(arena, job->scene, traces);
    open_renderer(job, PIXELS_U8, false);
    const Debugged verdict =
        (traces ? trace_pixel : scan_scene)(arena, job->scene, job->renderer, frames);
    if (verdict.json) set_json_fact(job, "debug", verdict.json, JSON_COMPACT);
    if (verdict.fault) reject(arena, SV_DIFFERENT, "%s", verdict.fault);
}

void profile_shader(sv_job *job) {
    Arena *arena = &job->work;
    load_for_inspection(job);
    check_profile_files(arena, &job->scene->settings, &job->inputs);
    const FrameList frames = frames_asked(arena, job->scene, false);
    open_renderer(job, PIXELS_U8, false);
    const Profile profile = profile_scene(arena, job->scene, job->renderer, frames);
    write_profile_files(arena, job->scene, &profile);
    set_json_fact(job, "profile", shares_json(&profile.shares, frames), JSON_COMPACT);
}
