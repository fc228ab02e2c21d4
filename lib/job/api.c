/* The public functions. Each runs its work in the job's arena, in the C locale. */
#include "base/bounds.h"
#include "inspect/compare.h"
#include "job/describe.h"
#include "job/film.h"
#include "job/forecast.h"
#include "options/apply.h"
#include "parts/join.h"

#include <inttypes.h>
#include <locale.h>
#include <stdio.h>

const char *sv_version(void) { return SV_VERSION; }

static double job_timeout(const sv_job *job) {
    return is_given(job->settings.timeout) ? ratio_value(job->settings.timeout) : 0;
}

static void note_running_facts(sv_job *job) {
    snprintf(job->threads, sizeof job->threads, "%d", job_threads(job));
    snprintf(job->timeout, sizeof job->timeout, "%.9g", job_timeout(job));
}

sv_job *sv_job_new(void) {
    sv_job *job = calloc(1, sizeof *job);
    if (!job) return NULL;
    log_init(&job->log);
    job->log.diagnostics = &job->diagnostics;
    job->options.log = job->work.log = &job->log;
    job->settings = settings_empty();
    note_running_facts(job);
    return job;
}

static void forget_work(sv_job *job) {
    renderer_close(job->renderer);
    arena_free(&job->work);
    job->renderer = NULL;
    job->scene = NULL;
    job->begun_on = NULL;
    job->ready = false;
    job->inputs = (Inputs){.arena = &job->work, .threads = job->settings.threads};
    job->facts = (NamedValues){0};
    job->idle = (Strings){0};
}

void sv_job_free(sv_job *job) {
    if (!job) return;
    forget_work(job);
    arena_free(&job->options);
    log_destroy(&job->log);
    free(job);
}

const char *sv_job_error(const sv_job *job) { return job->log.message; }

const sv_diagnostic *sv_job_diagnostic(const sv_job *job, size_t index) {
    return index < (size_t)job->diagnostics.count ? &job->diagnostics.at[index] : NULL;
}

void sv_job_cancel(sv_job *job) { job->log.cancelled = true; }

void sv_job_on_event(sv_job *job, sv_event_handler *handler, void *user) {
    job->log.handler = handler;
    job->log.user = user;
}

const char *sv_job_get(const sv_job *job, const char *name) {
    if (same(name, "threads")) return job->threads;
    if (same(name, "timeout")) return job->timeout;
    return get_fact(job, name);
}

/* A caller's locale may write 0,5 for 0.5, which neither GLSL nor our options do. */
static sv_status call(sv_job *job, Arena *arena, void (*work)(void *context), void *context) {
    log_restart(&job->log, job->settings.strict == SWITCH_ON, job_timeout(job));
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), callers = uselocale(plain);
    arena_try(arena, work, context);
    uselocale(callers);
    if (plain) freelocale(plain);
    diagnostics_add(&job->diagnostics, SV_SEVERITY_ERROR, job->log.message);
    if (job->log.status == SV_CANCELLED) job->log.cancelled = false;
    return job->log.status;
}

/* ---- Options ---- */

typedef struct {
    sv_job *job;
    NamedValue argument;
    const char *source;
    size_t source_size;
} Change;

static void apply_change(void *context) {
    const Change *change = context;
    sv_job *job = change->job;
    Arena *arena = &job->options;
    if (!change->argument.name) reject(arena, SV_USAGE, "an option needs a name");
    if (change->source_size > LIMIT_JSON_MB * MEGABYTE)
        reject(arena, SV_INPUT, "the shader is larger than the limit of %d MB", LIMIT_JSON_MB);
    const NamedValue argument = {text_copy(arena, change->argument.name),
                                 change->argument.value ? text_copy(arena, change->argument.value)
                                                        : NULL};
    const char *source =
        change->source ? text_slice(arena, change->source, change->source_size) : NULL;
    Settings settings = job->settings;
    settings_apply(arena, &settings, argument.name, argument.value, (Origin){0});
    PUSH(arena, job->arguments, argument);
    job->settings = settings;
    if (same(argument.name, "shader")) {
        job->source = source;
        job->source_size = change->source_size;
    }
    /* Counting the CPUs reads files, and a job may be given thousands of keys. */
    if (word_in(argument.name, "threads|timeout")) note_running_facts(job);
    forget_work(job);
}

sv_status sv_job_set(sv_job *job, const char *name, const char *value) {
    return call(job, &job->options, apply_change, &(Change){.job = job, .argument = {name, value}});
}

sv_status sv_job_set_source(sv_job *job, const char *name, const char *text, size_t size) {
    return call(job, &job->options, apply_change,
                &(Change){job, {"shader", name}, text ? text : "", text ? size : 0});
}

/* ---- Work ---- */

typedef struct {
    sv_job *job;
    void (*work)(sv_job *job);
} Task;

static void run_task(void *context) {
    const Task *task = context;
    forget_work(task->job);
    require(task->job, may_continue(&task->job->log));
    task->work(task->job);
}

static sv_status put_down(sv_job *job, sv_status status) {
    if (status != SV_OK || !job->ready) {
        renderer_close(job->renderer);
        job->renderer = NULL;
        job->ready = false;
    }
    if (job->renderer) renderer_leave(job->renderer);
    return status;
}

static sv_status run(sv_job *job, void (*work)(sv_job *job)) {
    return put_down(job, call(job, &job->work, run_task, &(Task){job, work}));
}

sv_status sv_job_render(sv_job *job) { return run(job, render_film); }

static void check(sv_job *job) {
    load_scene(job);
    open_renderer(job, PIXELS_U8, false);
    job->ready = true;
}

sv_status sv_job_check(sv_job *job) { return run(job, check); }

typedef struct {
    sv_job *job;
    int64_t frame;
    uint8_t *pixels;
    size_t stride, size;
} FrameRequest;

static void draw_frame(void *context) {
    const FrameRequest *request = context;
    sv_job *job = request->job;
    if (job->ready)
        require(job, renderer_enter(job->renderer));
    else
        run_task(&(Task){job, check});
    const Size size = job->scene->size;
    const size_t row = (size_t)size.width * 4;
    if (request->frame < 0 || request->frame >= LIMIT_FRAMES)
        reject(&job->work, SV_USAGE, "the frame number must be from 0 to %d", LIMIT_FRAMES - 1);
    if (!request->pixels || request->stride < row || request->size < row ||
        (request->size - row) / request->stride < (size_t)size.height - 1)
        reject(&job->work, SV_USAGE, "the buffer is too small for %dx%d pixels of 4 bytes",
               size.width, size.height);

    uint8_t *memory = allocate(&job->log, row, (size_t)size.height);
    require(job, memory != NULL);
    const Picture picture = picture_bottom_up(memory, size.width, size.height, PIXELS_U8);
    if (renderer_seek(job->renderer, request->frame, scene_time(job->scene, request->frame)) &&
        renderer_draw(job->renderer, &picture, 0) && renderer_collect(job->renderer))
        for (int y = 0; y < size.height; y++)
            memcpy(request->pixels + (size_t)y * request->stride, picture_row(&picture, y), row);
    free(memory);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): draw_frame() writes through it */
sv_status sv_job_frame(sv_job *job, int64_t frame, uint8_t *pixels, size_t stride, size_t size) {
    return put_down(
        job, call(job, &job->work, draw_frame, &(FrameRequest){job, frame, pixels, stride, size}));
}

typedef struct {
    sv_job *job;
    bool has_entry;
} Survey;

static void announce_media(void *context) {
    Survey *survey = context;
    const Scene *scene = read_shader(survey->job, &survey->has_entry);
    sv_event event = {.kind = SV_EVENT_INPUT, .text = scene->settings.audio.path};
    if (event.text) log_event(&survey->job->log, event);
    EACH (texture, scene->textures) {
        event.text = (*texture)->file.path;
        if (event.text) log_event(&survey->job->log, event);
    }
}

static void survey(sv_job *job) {
    Survey result = {job, true};
    arena_try(&job->work, announce_media, &result);
    set_fact(job, "entry", result.has_entry ? "yes" : "no");
}

sv_status sv_job_survey(sv_job *job) { return run(job, survey); }

sv_status sv_job_plan(sv_job *job) { return run(job, forecast_files); }

sv_status sv_job_describe(sv_job *job) { return run(job, describe_scene); }

sv_status sv_job_list_devices(sv_job *job) { return run(job, describe_devices); }

static void dump_glsl(sv_job *job) {
    load_scene(job);
    set_fact(job, "glsl", "%s", scene_glsl(&job->work, job->scene));
}

sv_status sv_job_dump_glsl(sv_job *job) { return run(job, dump_glsl); }

static void join(sv_job *job) {
    set_fact(job, "frames", "%" PRId64, join_parts(&job->work, &job->settings));
}

sv_status sv_job_join(sv_job *job) { return run(job, join); }

typedef struct {
    sv_job *job;
    Comparison found;
} Comparing;

static void compare_inputs(void *context) {
    Comparing *comparing = context;
    compare_media(&comparing->job->work, &comparing->job->settings, &comparing->found);
}

static void compare(sv_job *job) {
    Comparing comparing = {.job = job};
    if (!arena_try(&job->work, compare_inputs, &comparing) && !comparing.found.frames) return;
    set_fact(job, "frames", "%" PRId64, comparing.found.frames);
    if (!comparing.found.is_scored) return;
    set_fact(job, "worst-frame", "%" PRId64, comparing.found.worst_frame);
    set_fact(job, "psnr", "%.2f", comparing.found.psnr);
}

sv_status sv_job_compare(sv_job *job) { return run(job, compare); }
