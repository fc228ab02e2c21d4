#include "render/buffers.h"

#include "render/tiles.h"

/* Keeps a GPU's queue, and so the time to a cancellation, short while catching up. */
enum { TICKS_AHEAD = 32 };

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
        const ImageId image = image_of_target(f, target, side);
        if (resized && !device->call->make_image(device, image, target, size)) return false;
        if (!resized && (restart || (target->transient && side == state->front)))
            device->call->clear_image(device, image);
    }
    state->size = size;
    if (resized || restart || target->transient) {
        finish_image(f->studio, image_of_target(f, target, state->front));
        state->drawn_from = 0;
    }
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
    Studio *studio = f->studio;
    Device *device = studio->device;
    const Pass *pass = studio->passes.at[place];
    const RenderTarget *target = pass->target;
    TargetState *state = &f->targets[target->index];
    const ImageId back = image_of_target(f, target, !state->front);
    moment.resolution = state->size;
    if (!feed_pass(f, place, moment)) return false;
    const bool shows_older = target->keeps_discarded && pass->fragment->cost.discards;
    if (state->drawn_from == f->reading && !shows_older) {
        studio->repeats.saved++;
        return true;
    }
    for (int face = 0; face < pass_faces(pass); face++)
        if (!each_tile(studio, (Rect){0, 0, state->size.width, state->size.height}, device->task,
                       shade_tile, &(Face){device, back, face}))
            return false;
    if (studio->onlooker && !studio->onlooker->after_buffer(studio->onlooker, back)) return false;
    state->front = !state->front;
    state->drawn_from = f->reading;
    finish_image(studio, back);
    return true;
}

/* The shader's buffers, or else the filters'. */
static bool run_tick(Feeder *f, bool filters, Tick tick, bool restart) {
    const Scene *scene = f->studio->scene;
    const Passes passes = filters ? scene->filters : scene->buffers;
    const int first = filters ? scene->buffers.count + 1 : 0;
    const Rational length = filters ? scene->step : tick_length(scene);
    const bool is_frozen = !filters && scene->accumulate;
    EACH (target, scene->targets)
        if ((*target)->in_filter == filters && !prepare_target(f, *target, tick.time, restart))
            return false;
    for (int i = 0; i < passes.count; i++) {
        const int steps = passes.at[i]->steps;
        Moment moment = {.delta = ratio_div(length, whole(steps))};
        for (int step = 0; step < steps; step++) {
            moment.frame = tick.number * steps + step;
            moment.time = moment.media_time =
                ratio_add(tick.time, ratio_mul(moment.delta, whole(is_frozen ? 0 : step)));
            if (!run_pass(f, first + i, moment)) return false;
        }
    }
    return true;
}

bool simulate(Feeder *f, Tick *last, Tick shown) {
    const Scene *scene = f->studio->scene;
    Device *device = f->studio->device;
    const int64_t before = last->number;
    if (before == shown.number && ratio_compare(last->time, shown.time) == 0) return true;
    const bool restart = scene->buffers_have_state && (before < 0 || shown.number <= before);
    const int64_t first = !scene->buffers_have_state ? shown.number : restart ? 0 : before + 1;
    const int64_t behind = shown.number - first;
    /* The ticks that every frame takes are part of rendering it. */
    const bool reports = scene->accumulate
                             ? before < 0
                             : behind > ratio_ceil(ratio_div(scene->tick_rate, scene->fps));
    last->number = -1;
    for (int64_t done = 0; done <= behind; done++) {
        if (!run_tick(f, false, tick_toward(scene, shown, first + done), restart && !done))
            return false;
        const bool waits = !device->pipelined || done % TICKS_AHEAD == TICKS_AHEAD - 1;
        if (waits && scene->buffers.count && !device->call->check(device, true)) return false;
        if (reports && done < behind)
            log_event(f->studio->log,
                      (sv_event){SV_EVENT_PROGRESS, "simulating", done + 1, .total = behind});
    }
    *last = shown;
    return true;
}

bool run_filters(Feeder *f, int64_t frame, Rational time, bool restart) {
    return run_tick(f, true, (Tick){frame + f->studio->scene->warmup, time}, restart);
}
