#include "render/inputs.h"

#include "render/plan.h"

/* value_at() fills in this many numbers at least. */
enum { NUMBERS_SPARE = 16 };

static int numbers_of(const Pass *pass) {
    int count = 0;
    EACH (value, pass->values) count += value_count(value);
    return count;
}

static int moments_of(const Studio *studio, const Pass *pass) {
    const bool blurred = pass->kind == PASS_IMAGE && studio->scene->settings.motion_blur > 1;
    return blurred ? studio->plan.draws : 1;
}

bool feeder_open(Feeder *f, Studio *studio) {
    size_t numbers = 0, bindings = 0;
    EACH (pass, studio->passes) {
        numbers = MAX(numbers, (size_t)numbers_of(*pass) * (size_t)moments_of(studio, *pass));
        bindings = MAX(bindings, (size_t)(*pass)->bindings.count);
    }
    Log *log = studio->log;
    *f =
        (Feeder){.studio = studio,
                 .textures = textures_open(studio),
                 .targets = allocate(log, (size_t)studio->scene->targets.count, sizeof *f->targets),
                 .images = allocate(log, bindings, sizeof *f->images),
                 .numbers = allocate(log, numbers + NUMBERS_SPARE, sizeof *f->numbers)};
    return f->textures && f->targets && f->images && f->numbers;
}

void feeder_close(Feeder *f) {
    textures_close(f->textures);
    free(f->targets);
    free(f->images);
    free(f->numbers);
}

static bool find_images(Feeder *f, const Pass *pass, const Moment *moment) {
    for (int i = 0; i < pass->bindings.count; i++) {
        const Binding *binding = &pass->bindings.at[i];
        const Texture *texture = binding->uniform.used ? binding->texture : NULL;
        const RenderTarget *target = texture ? texture->target : NULL;
        if (texture && !target && !texture_update(f->textures, texture, moment)) return false;
        f->images[i] = target
                           ? target_image(f->studio->scene, target, f->targets[target->index].front)
                       : texture ? texture_image(texture)
                                 : NO_IMAGE;
    }
    return true;
}

bool feed_pass(Feeder *f, int place, Moment moment) {
    const Studio *studio = f->studio;
    const Pass *pass = studio->passes.at[place];
    if (!find_images(f, pass, &moment)) return false;
    f->bound =
        (PassInputs){place, f->images, f->numbers, moments_of(studio, pass), numbers_of(pass)};
    double *numbers = f->numbers;
    for (int draw = 0; draw < f->bound.moments; draw++) {
        const Moment now = f->bound.moments > 1 ? blurred_moment(studio, moment, draw) : moment;
        EACH (value, pass->values) {
            if (value->uniform.used) value_at(studio->scene, pass, value, &now, numbers);
            numbers += value_count(value);
        }
    }
    return studio->device->call->bind(studio->device, &f->bound);
}
