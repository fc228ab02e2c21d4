/* What stands behind an sv_job, and the steps that its kinds of work share. */
#pragma once

#include "base/text.h"
#include "job/kept.h"
#include "render/renderer.h"

#include <jansson.h>

struct sv_job {
    Log log;
    Diagnostics diagnostics;
    Arena options; /* what has been set */
    NamedValues arguments;
    Settings settings;
    const char *source; /* from sv_job_set_source() */
    size_t source_size;
    KeptValues kept;

    Arena work; /* the last call's scene and facts */
    Inputs inputs;
    NamedValues facts;
    Strings idle; /* the options that were found to have no effect */
    Scene *scene;
    Renderer *renderer;
    const char *begun_on; /* the renderer of the work that is resumed, or NULL */
    bool ready;           /* the scene and the renderer suit sv_job_frame() */
    PixelType ready_for;
    char threads[16], timeout[32];
};

void close_renderer(sv_job *job);
/* Drops the scene, the renderer and the facts. */
void forget_work(sv_job *job);

/* All of these run inside the job's `work` arena, and reject. */

PRINTF(3) void set_fact(sv_job *job, const char *name, const char *format, ...);
/* `flags` are Jansson's. NULL stands for JSON that there was no memory for. */
void set_json_fact(sv_job *job, const char *name, const json_t *json, size_t flags);
/* NULL if it is not known. */
const char *get_fact(const sv_job *job, const char *name);
int job_threads(const sv_job *job);
/* Reads the shader's text, and opens none of its media. */
Scene *read_shader(sv_job *job, bool *has_entry);
/* Reads the shader and its media into job->scene. */
void load_scene(sv_job *job);
void open_renderer(sv_job *job, PixelType type, bool unclamped);

static inline void require(sv_job *job, bool succeeded) {
    if (!succeeded) arena_escape(&job->work);
}
