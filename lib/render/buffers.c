/* Runs the buffer passes, frame by frame. */
#include "render/state.h"

/* Keeps a GPU's queue, and so the time to a cancellation, short while catching up. */
enum { GPU_FRAMES_AHEAD = 32 };

static void update_mipmaps(Renderer *r, const RenderTarget *target) {
    const TargetState *state = &r->targets[target->index];
    const Surface *front = &state->sides[state->front];
    if (!target->mipmapped) return;
    r->gl->BindTexture(front->shape, front->texture);
    r->gl->GenerateMipmap(front->shape);
}

/* Gives each target its size for the frame. `restart` also takes it back to zero. */
static bool prepare_targets(Renderer *r, Rational time, bool restart) {
    static const GLenum formats[] = {GL_RGBA32F, GL_RGBA16F, GL_RGBA8};
    EACH (each, r->scene->targets) {
        const RenderTarget *target = *each;
        TargetState *state = &r->targets[target->index];
        const Size size = target_size(r->scene, target, time);
        const bool resized =
            size.width != state->sides[0].width || size.height != state->sides[0].height;
        for (int side = 0; side < 2; side++) {
            Surface *surface = &state->sides[side];
            if (!surface_resize(r->device, surface,
                                target->cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D,
                                formats[target->texels], size.width, size.height))
                return false;
            if (!resized && (restart || (target->transient && side == state->front)))
                surface_zero(r->gl, surface);
        }
        if (resized || restart || target->transient) update_mipmaps(r, target);
    }
    return true;
}

static bool run_pass(Renderer *r, PassState *state, Moment moment) {
    const Pass *pass = state->pass;
    TargetState *target = &r->targets[pass->target->index];
    const Surface *back = &target->sides[!target->front];
    const Rect all = {0, 0, back->width, back->height};
    moment.resolution = (Size){back->width, back->height};
    Program *program = use_pass(r, state, VARIANT_PLAIN, &moment);
    if (!program) return false;
    for (GLint face = 0; face < face_count(back->shape); face++) {
        surface_use(r->gl, back, face);
        if (leaves_gaps(pass) && (pass->vertex || !pass->target->keeps_discarded))
            surface_clear(r->gl, all, 0);
        r->gl->Uniform1iv(program->face, 1, &face);
        if (!draw_rect(r, pass, program, all, 0, 0, (const float[]){0, 0}, moment.resolution))
            return false;
    }
    target->front = !target->front;
    update_mipmaps(r, pass->target);
    return true;
}

static bool run_frame(Renderer *r, int64_t frame, Rational time, bool restart) {
    const Scene *scene = r->scene;
    if (!prepare_targets(r, time, restart)) return false;
    for (int i = 0; i < scene->buffers.count; i++) {
        const int steps = scene->buffers.at[i]->steps;
        Moment moment = {.delta = ratio_div(scene->step, whole(steps))};
        for (int step = 0; step < steps; step++) {
            moment.frame = frame * steps + step;
            moment.time = moment.media_time = ratio_add(time, ratio_mul(moment.delta, whole(step)));
            if (!run_pass(r, &r->passes[i], moment)) return false;
        }
    }
    if (scene->buffers.count && !r->gpu) r->gl->Finish();
    return true;
}

static bool simulate(Renderer *r, int64_t frame, Rational time) {
    const Scene *scene = r->scene;
    bool restart = scene->stateful && (r->simulated < 0 || frame <= r->simulated);
    const int64_t first = !scene->stateful ? frame : restart ? 0 : r->simulated + 1;
    r->simulated = -1; /* until the state is whole again */
    for (int64_t past = first; past < frame; past++, restart = false) {
        if (!run_frame(r, past, scene_time(scene, past), restart)) return false;
        if (r->gpu && (past - first) % GPU_FRAMES_AHEAD == GPU_FRAMES_AHEAD - 1) r->gl->Finish();
        if (frame - first > 1)
            log_event(r->log,
                      (sv_event){SV_EVENT_PROGRESS, "simulating", past + 1 - first, frame - first});
    }
    if (!run_frame(r, frame, time, restart)) return false;
    r->simulated = frame;
    return true;
}

bool renderer_seek(Renderer *r, int64_t frame, Rational time) {
    if (frame == r->simulated && ratio_compare(time, r->moment.time) == 0) return true;
    r->moment = (Moment){frame, time, r->scene->step, time, r->scene->size};
    enter_stage(r, STAGE_SHADING);
    const bool ok = simulate(r, frame, time);
    enter_stage(r, STAGE_COUNT);
    return ok;
}
