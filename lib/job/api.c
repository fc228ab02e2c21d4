/* The public functions. Each runs its work in the job's arena, in the C locale. */
#include "base/bounds.h"
#include "compare/compare.h"
#include "dialect/cases.h"
#include "job/describe.h"
#include "job/film.h"
#include "job/forecast.h"
#include "job/inspection.h"
#include "job/live.h"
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

void sv_job_free(sv_job *job) {
    if (!job) return;
    forget_work(job);
    kept_free(&job->kept);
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

static void drop_overridden(sv_job *job, const char *option) {
    const Settings *settings = &job->settings;
    if (same(option, "uniform")) {
        const UniformSetting *last = &settings->uniforms.at[settings->uniforms.count - 1];
        kept_drop(&job->kept, last->pass, last->name);
    } else if (same(option, "texture")) {
        const TextureSetting *last = &settings->textures.at[settings->textures.count - 1];
        kept_drop(&job->kept, last->pass, last->name);
    }
}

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
    drop_overridden(job, argument.name);
}

sv_status sv_job_set(sv_job *job, const char *name, const char *value) {
    return call(job, &job->options, apply_change, &(Change){.job = job, .argument = {name, value}});
}

sv_status sv_job_set_source(sv_job *job, const char *name, const char *text, size_t size) {
    return call(job, &job->options, apply_change,
                &(Change){job, {"shader", name}, text ? text : "", text ? size : 0});
}

sv_job *sv_job_copy(const sv_job *job) {
    sv_job *copy = sv_job_new();
    bool is_whole = copy != NULL;
    EACH (argument, job->arguments)
        if (is_whole)
            is_whole =
                (same(argument->name, "shader") && job->source
                     ? sv_job_set_source(copy, argument->value, job->source, job->source_size)
                     : sv_job_set(copy, argument->name, argument->value)) == SV_OK;
    if (is_whole && kept_copy(&copy->log, &copy->kept, &job->kept)) return copy;
    sv_job_free(copy);
    return NULL;
}

/* ---- Values from memory ---- */

typedef struct {
    sv_job *job;
    const char *name;
    const double *numbers;
    size_t count;
    const CallersPixels *pixels; /* NULL for a uniform */
    Arena scratch;
} LiveChange;

static void apply_live_change(void *context) {
    LiveChange *change = context;
    Arena *arena = &change->scratch;
    const CallersPixels pixels = change->pixels ? *change->pixels : (CallersPixels){0};
    change_live_value(change->job, arena,
                      change->pixels
                          ? given_picture(arena, change->name, pixels)
                          : given_numbers(arena, change->name, change->numbers, change->count),
                      pixels);
}

static sv_status set_live(LiveChange change) {
    change.scratch.log = &change.job->log;
    const sv_status status = call(change.job, &change.scratch, apply_live_change, &change);
    arena_free(&change.scratch);
    return status;
}

sv_status sv_job_set_uniform(sv_job *job, const char *name, const double *numbers, size_t count) {
    return set_live((LiveChange){.job = job, .name = name, .numbers = numbers, .count = count});
}

sv_status sv_job_set_texture(sv_job *job, const char *name, const void *pixels, size_t width,
                             size_t height, size_t stride, int channels, sv_pixel_type type) {
    const CallersPixels given = {pixels, width, height, stride, channels, type};
    return set_live((LiveChange){.job = job, .name = name, .pixels = &given});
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
    if (status != SV_OK || !job->ready) close_renderer(job);
    if (job->renderer) renderer_leave(job->renderer);
    return status;
}

static sv_status run(sv_job *job, void (*work)(sv_job *job)) {
    return put_down(job, call(job, &job->work, run_task, &(Task){job, work}));
}

sv_status sv_job_render(sv_job *job) { return run(job, render_film); }

static void check(sv_job *job) { make_ready(job, PIXELS_U8); }

sv_status sv_job_check(sv_job *job) { return run(job, check); }

typedef struct {
    sv_job *job;
    FrameRequest request;
} Drawing;

static void draw_frame(void *context) {
    const Drawing *drawing = context;
    draw_into_memory(drawing->job, &drawing->request);
}

static sv_status draw(sv_job *job, FrameRequest request) {
    return put_down(job, call(job, &job->work, draw_frame, &(Drawing){job, request}));
}

sv_status sv_job_frame(sv_job *job, int64_t frame, uint8_t *pixels, size_t stride, size_t size) {
    return draw(job, (FrameRequest){frame, PIXELS_U8, pixels, stride, size});
}

sv_status sv_job_frame_float(sv_job *job, int64_t frame, float *pixels, size_t stride,
                             size_t size) {
    return draw(job, (FrameRequest){frame, PIXELS_F32, pixels, stride, size});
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
    if (!job->inputs.files.count) return;
    /* From the text alone, since a shader may need a case's options in order to load. */
    const InputFile *shader = &job->inputs.files.at[0];
    const Source *source = source_new(&job->work, shader->path, "", shader->text);
    set_fact(job, "cases", "%s", text_join(&job->work, case_names(&job->work, source), "|"));
}

sv_status sv_job_survey(sv_job *job) { return run(job, survey); }

sv_status sv_job_plan(sv_job *job) { return run(job, forecast_files); }

sv_status sv_job_describe(sv_job *job) { return run(job, describe_scene); }

sv_status sv_job_list_devices(sv_job *job) { return run(job, describe_devices); }

sv_status sv_job_debug(sv_job *job) { return run(job, debug_shader); }

sv_status sv_job_profile(sv_job *job) { return run(job, profile_shader); }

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
    const Comparison *found = &comparing.found;
    set_fact(job, "frames", "%" PRId64, found->frames);
    if (found->stills) set_fact(job, "stills", "%s", found->stills);
    if (!found->is_scored) return;
    set_fact(job, "passed", "%s", frames_text(&job->work, found->passed));
    set_fact(job, "worst-frame", "%" PRId64, found->worst_frame);
    set_fact(job, "psnr", "%.2f", found->score.psnr);
    set_fact(job, "patch-psnr", "%.2f", found->score.patch_psnr);
    set_fact(job, "patch", "%d,%d", found->score.patch_x, found->score.patch_y);
}

sv_status sv_job_compare(sv_job *job) { return run(job, compare); }

bool sv_suggest(const char *word, const char *choices, char *nearest, size_t size) {
    return nearest_word(word, choices, nearest, size);
}
