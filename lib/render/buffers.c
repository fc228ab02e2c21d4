#include "render/buffers.h"

#include "render/tiles.h"

/* Keeps a GPU's queue, and so the time to a cancellation, short while catching up. */
enum { FRAMES_AHEAD = 32 };

/* Gives a target its size for the frame. `restart` also takes it back to zero. */
static bool prepare_target(Feeder *f, const RenderTarget *target, Rational time, bool restart) {
    const Scene *scene = f->studio->scene;
    Device *device = f->studio->device;
    TargetState *state = &f->targets[target->index];
    const Size size = target_size(scene, target, time);
    const bool resized = size.width != state->size.width || size.height != state->size.height;
    if (MAX(size.width, size.height) > device->largest_image)
        return fail(f->studio->log, SV_INPUT,
                    "a buffer of %dx%d is past this device's limit of %d a side", size.width,
                    size.height, device->largest_image);
    for (int side = 0; side < 2; side++) {
        const ImageId image = target_image(scene, target, side);
        if (resized && !device->call->make_image(device, image, target, size)) return false;
        if (!resized && (restart || (target->transient && side == state->front)))
            device->call->clear_image(device, image);
    }
    state->size = size;
    if (resized || restart || target->transient)
        device->call->finish_image(device, target_image(scene, target, state->front));
    return true;
}

typedef struct {
    Device *device;
    ImageId image;
    int face;
} Face;

static void shade_tile(void *context, Rect tile, int worker) {
    const Face *f = context;
    f->device->call->shade_image(f->device, worker, f->image, f->face, tile);
}

static bool run_pass(Feeder *f, int place, Moment moment) {
    const Studio *studio = f->studio;
    Device *device = studio->device;
    const RenderTarget *target = studio->passes.at[place]->target;
    TargetState *state = &f->targets[target->index];
    const ImageId back = target_image(studio->scene, target, !state->front);
    moment.resolution = state->size;
    if (!feed_pass(f, place, moment)) return false;
    for (int face = 0; face < (target->cube ? CUBE_FACES : 1); face++)
        if (!each_tile(studio, (Rect){0, 0, state->size.width, state->size.height}, device->task,
                       shade_tile, &(Face){device, back, face}))
            return false;
    state->front = !state->front;
    device->call->finish_image(device, back);
    return true;
}

static bool run_frame(Feeder *f, int64_t frame, Rational time, bool restart) {
    const Scene *scene = f->studio->scene;
    EACH (target, scene->targets)
        if (!prepare_target(f, *target, time, restart)) return false;
    for (int i = 0; i < scene->buffers.count; i++) {
        const int steps = scene->buffers.at[i]->steps;
        Moment moment = {.delta = ratio_div(scene->step, whole(steps))};
        for (int step = 0; step < steps; step++) {
            moment.frame = frame * steps + step;
            moment.time = moment.media_time = ratio_add(time, ratio_mul(moment.delta, whole(step)));
            if (!run_pass(f, i, moment)) return false;
        }
    }
    return true;
}

bool simulate(Feeder *f, int64_t last, int64_t frame, Rational time) {
    const Scene *scene = f->studio->scene;
    Device *device = f->studio->device;
    const bool restart = scene->stateful && (last < 0 || frame <= last);
    const int64_t first = !scene->stateful ? frame : restart ? 0 : last + 1;
    for (int64_t at = first; at <= frame; at++) {
        if (!run_frame(f, at, at < frame ? scene_time(scene, at) : time, restart && at == first))
            return false;
        const bool waits = !device->pipelined || (at - first) % FRAMES_AHEAD == FRAMES_AHEAD - 1;
        if (waits && scene->buffers.count && !device->call->check(device, true)) return false;
        if (at < frame && frame - first > 1)
            log_event(f->studio->log, (sv_event){SV_EVENT_PROGRESS, "simulating", at + 1 - first,
                                                 .total = frame - first});
    }
    return true;
}
