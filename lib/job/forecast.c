#include "job/forecast.h"

#include "base/bounds.h"
#include "base/path.h"
#include "base/pattern.h"
#include "decode/sequence.h"
#include "job/film.h"
#include "job/fingerprint.h"

static void announce(sv_job *job, sv_event_kind kind, const char *path, FrameList frames) {
    if (!frames.count) log_event(&job->log, (sv_event){.kind = kind, .text = path});
    EACH (run, frames)
        log_event(&job->log, (sv_event){kind, path, run->first, run->count, run->step});
}

/* A sequence takes in whatever members it finds, so it also claims those that are yet to come. */
static void announce_all_numbers(Arena *arena, sv_job *job, const char *path) {
    if (!*path_name(path) || path_is_folder(path)) path = path_join(arena, path, "%05d.png");
    if (!path_exists(path) && pattern_parse(arena, path).digits)
        announce(job, SV_EVENT_INPUT, path, frames_run(arena, 0, LIMIT_FRAMES));
}

typedef struct {
    sv_job *job;
    Inputs inputs;
    const char *path;
} Search;

static void find_members(void *context) {
    Search *source = context;
    announce_all_numbers(source->inputs.arena, source->job, source->path);
    sequence_find(&source->inputs, (InputPath){source->path, true});
}

/* What is wrong with the file is no fault of the plan's, so it has a log of its own. */
static void announce_source(sv_job *job, const char *path) {
    Log log;
    log_init(&log);
    Arena arena = {.log = &log};
    Search source = {job, {.arena = &arena}, path};
    arena_try(&arena, find_members, &source);
    announce(job, SV_EVENT_INPUT, path, (FrameList){0});
    EACH (file, source.inputs.files) announce(job, SV_EVENT_INPUT, file->path, (FrameList){0});
    arena_free(&arena);
    log_destroy(&log);
}

static void announce_plan(void *context) {
    sv_job *job = context;
    load_scene(job);
    EACH (texture, job->scene->textures) {
        const MediaInfo *media = (*texture)->media[0];
        if (media && media->sequence.count) announce_all_numbers(&job->work, job, media->name);
    }
    const Claims writes = film_writes(job);
    EACH (claim, writes) announce(job, SV_EVENT_PLANNED, claim->path, claim->frames);
    set_fact(job, "idle", "%s", text_join(&job->work, job->idle, "|"));
    const Settings *settings = &job->scene->settings;
    if (settings->min_psnr >= 0) set_fact(job, "min-psnr", "%.17g", settings->min_psnr);
    if (settings->min_patch_psnr >= 0)
        set_fact(job, "min-patch-psnr", "%.17g", settings->min_patch_psnr);
    const char *fingerprint = settings->changed == SWITCH_ON ? job_fingerprint(job) : NULL;
    if (fingerprint) set_fact(job, "fingerprint", "%s", fingerprint);
}

void forecast_files(sv_job *job) {
    EACH (path, job->settings.inputs) announce_source(job, *path);
    /* A slip in a shader must not cost it its textures. */
    if (!arena_try(&job->work, announce_plan, job))
        EACH (path, job->inputs.named) announce_source(job, *path);
}
