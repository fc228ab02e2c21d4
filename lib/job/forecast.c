#include "job/forecast.h"

#include "base/bounds.h"
#include "base/path.h"
#include "base/pattern.h"
#include "decode/sequence.h"
#include "job/film.h"
#include "job/fingerprint.h"
#include "job/mentions.h"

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

static void announce_members(void *context) {
    Search *search = context;
    announce(search->job, SV_EVENT_INPUT, search->path, (FrameList){0});
    announce_all_numbers(search->inputs.arena, search->job, search->path);
    sequence_find(&search->inputs, (InputPath){search->path, true});
}

static void announce_mentions(void *context) {
    const Search *search = context;
    const Strings paths = mentioned_files(search->inputs.arena, search->job);
    EACH (path, paths) announce(search->job, SV_EVENT_INPUT, *path, (FrameList){0});
}

/* What is wrong with a file is no fault of the plan's, so the search has a log of its own. */
static void search_aside(sv_job *job, void (*work)(void *search), const char *path) {
    Log log;
    log_init(&log);
    Arena arena = {.log = &log};
    Search search = {job, {.arena = &arena}, path};
    arena_try(&arena, work, &search);
    EACH (file, search.inputs.files) announce(job, SV_EVENT_INPUT, file->path, (FrameList){0});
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
    EACH (path, job->settings.inputs) search_aside(job, announce_members, *path);
    if (arena_try(&job->work, announce_plan, job)) return;
    /* A slip in a shader must not cost it its textures. */
    EACH (path, job->inputs.named) search_aside(job, announce_members, *path);
    search_aside(job, announce_mentions, NULL);
}
