/* A renderer's life. */
#include "render/state.h"

#include <time.h>

enum { LARGEST_TILE = 4096 };

static double cpu_seconds(void) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

/* STAGE_COUNT stands for time that is not the renderer's. */
Stage enter_stage(Renderer *r, Stage stage) {
    const Stage ending = r->stage;
    r->stage_since =
        ending == STAGE_COUNT ? clock_seconds() : log_time(r->log, ending, r->stage_since);
    if (ending == STAGE_COMPILING) r->cpu_not_counted += cpu_seconds();
    if (stage == STAGE_COMPILING) r->cpu_not_counted -= cpu_seconds();
    r->stage = stage;
    return ending;
}

static void make_tables(void *context) {
    Renderer *r = context;
    Arena *arena = &r->arena;
    const Passes passes = scene_passes(arena, r->scene);
    r->passes = NEW_ARRAY(arena, PassState, passes.count);
    r->pass_count = passes.count;
    r->image = &r->passes[r->scene->buffers.count];
    r->textures = NEW_ARRAY(arena, TextureState, r->scene->textures.count);
    r->targets = NEW_ARRAY(arena, TargetState, r->scene->targets.count);
    r->most_numbers = 16;
    for (int i = 0; i < passes.count; i++) {
        r->passes[i] = (PassState){.pass = passes.at[i], .number = i + 1};
        EACH (value, passes.at[i]->values)
            r->most_numbers = MAX(r->most_numbers, value_count(value));
    }
    r->numbers = NEW_ARRAY(arena, double, 2 * r->most_numbers);
}

static void set_up_context(Renderer *r) {
    const Gl *gl = r->gl;
    GLuint no_attributes = 0;
    gl->GenVertexArrays(1, &no_attributes);
    gl->BindVertexArray(no_attributes);
    gl->Enable(GL_SCISSOR_TEST);
    gl->Enable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    gl->Disable(GL_DITHER);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    make_samplers(r);
    for (int i = 0; i < r->pass_count && !r->probe; i++) {
        if (!needs_probe(r, r->passes[i].pass)) continue;
        gl->GenBuffers(1, &r->probe);
        gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, r->probe);
        gl->BufferData(GL_SHADER_STORAGE_BUFFER, 4 * sizeof(GLint), (const GLint[4]){0},
                       GL_DYNAMIC_READ);
    }
}

static bool start(Renderer *r, RenderOptions options) {
    const Settings *settings = &r->scene->settings;
    enter_stage(r, STAGE_COMPILING);
    if (!arena_try(&r->arena, make_tables, r)) return false;
    r->device = device_open(r->log, settings->device, options.threads);
    if (!r->device) return false;
    detail(r->log, "device: %s, OpenGL %s", r->device->renderer, r->device->version);
    r->gl = &r->device->gl;
    r->gpu = settings->pipeline == PIPELINE_GPU ||
             (settings->pipeline != PIPELINE_CPU && r->device->kind == DEVICE_GPU);
    r->tile = MIN(settings->tile ? settings->tile : LARGEST_TILE, r->device->largest_texture) &
              ~1; /* even, for quads */
    r->sampler = sampler_for(r->scene, options);
    set_up_context(r);
    for (int i = 0; i < r->pass_count; i++)
        if (!program_for(r, &r->passes[i], VARIANT_PLAIN) || !may_continue(r->log)) return false;
    enter_stage(r, STAGE_COUNT);
    return device_is_well(r->device);
}

Renderer *renderer_open(Log *log, const Scene *scene, RenderOptions options) {
    Renderer *r = allocate(log, 1, sizeof *r);
    if (!r) return NULL;
    *r = (Renderer){.log = log,
                    .arena = {.log = log},
                    .scene = scene,
                    .simulated = -1,
                    .sound_first = -1,
                    .stage = STAGE_COUNT,
                    .cpu_not_counted = cpu_seconds()};
    if (start(r, options)) return r;
    renderer_close(r);
    return NULL;
}

bool renderer_enter(Renderer *r) { return device_enter(r->device); }

void renderer_leave(Renderer *r) { device_leave(r->device); }

void renderer_close(Renderer *r) {
    if (!r) return;
    device_close(r->device);
    close_textures(r);
    refiner_free(r->refiner);
    free(r->staging);
    free(r->sound_block);
    arena_free(&r->arena);
    free(r);
}

const char *renderer_name(const Renderer *r) { return r->device->renderer; }

const char *renderer_version(const Renderer *r) { return r->device->version; }

void renderer_report(const Renderer *r) {
    if (r->pixels_made > 0)
        detail(r->log, "samples: %.2f a pixel", r->samples_taken / r->pixels_made);
    detail(r->log, "cpu: %.3f s after compiling", cpu_seconds() - r->cpu_not_counted);
}
