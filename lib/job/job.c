#include "job/job.h"

#include "base/cpus.h"
#include "dialect/load.h"
#include "job/idle.h"
#include "output/names.h"
#include "scene/complete.h"

#include <inttypes.h>

void close_renderer(sv_job *job) {
    renderer_close(job->renderer);
    job->renderer = NULL;
    job->ready = false;
}

void forget_work(sv_job *job) {
    close_renderer(job);
    arena_free(&job->work);
    job->scene = NULL;
    job->begun_on = NULL;
    job->inputs = (Inputs){.arena = &job->work, .threads = job->settings.threads};
    job->facts = (NamedValues){0};
    job->idle = (Strings){0};
}

void set_fact(sv_job *job, const char *name, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *value = text_format_v(&job->work, format, args);
    va_end(args);
    PUSH(&job->work, job->facts, (NamedValue){name, value});
}

void set_json_fact(sv_job *job, const char *name, const json_t *json, size_t flags) {
    void **text = arena_defer(&job->work, free);
    *text = json_dumps(json, flags | JSON_REAL_PRECISION(9));
    require(job, *text || fail_memory(&job->log));
    PUSH(&job->work, job->facts, (NamedValue){name, *text});
}

const char *get_fact(const sv_job *job, const char *name) {
    EACH (fact, job->facts)
        if (same(fact->name, name)) return fact->value;
    return NULL;
}

int job_threads(const sv_job *job) { return cpus_to_use(job->settings.threads); }

Scene *read_shader(sv_job *job, bool *has_entry) {
    const InputPath shader = job->settings.shader;
    if (!shader.path) reject(&job->work, SV_USAGE, "no shader was given");
    if (job->source) input_add_text(&job->inputs, shader.path, job->source, job->source_size);
    for (const Kept *each = job->kept.first; each; each = each->next)
        PUSH(&job->work, job->inputs.from_memory, (NamedValue){each->value.name, each->value.pass});
    Scene *scene = scene_load(&job->inputs, job->arguments, shader, has_entry);
    set_fact(job, "dialect", "%s", scene->dialect);
    return scene;
}

/* The shader may have changed since they were given. */
static void put_kept_values(sv_job *job) {
    Arena *arena = &job->work;
    const LiveScene of = {job->scene, scene_passes(arena, job->scene)};
    for (const Kept *each = job->kept.first; each; each = each->next) {
        const char *refusal = live_refusal(arena, of, &each->value);
        if (refusal)
            warn(&job->log, SV_USAGE, "%s, which was given from memory, is not used: %s",
                 each->value.name, refusal);
        else
            live_put(arena, of, &each->value);
    }
}

void load_scene(sv_job *job) {
    bool has_entry = true;
    Scene *scene = job->scene = read_shader(job, &has_entry);
    scene_complete(scene, &job->inputs, outputs_default_fps(&scene->settings));
    put_kept_values(job);
    warn_of_idle_in_scene(&job->work, scene, &job->settings, &job->idle);
    set_fact(job, "width", "%d", scene->size.width);
    set_fact(job, "height", "%d", scene->size.height);
    set_fact(job, "fps", "%" PRId64 "/%" PRId64, scene->fps.num, scene->fps.den);
    set_fact(job, "frames", "%" PRId64, scene->is_open_ended ? 0 : scene->frames);
    require(job, may_continue(&job->log));
}

void open_renderer(sv_job *job, PixelType type, bool unclamped) {
    job->renderer = renderer_open(
        &job->log, job->scene, (RenderOptions){type, unclamped, job_threads(job), job->begun_on});
    require(job, job->renderer != NULL);
    set_fact(job, "renderer", "%s", renderer_name(job->renderer));
}
