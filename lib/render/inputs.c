#include "render/inputs.h"

#include "render/plan.h"
#include "scene/shots.h"

bool feeder_open(Feeder *f, Studio *studio, int take) {
    const ImageId first_image = take * images_in_take(studio->scene);
    size_t numbers = 0, bindings = 0;
    EACH (pass, studio->passes) {
        numbers = MAX(numbers, (size_t)numbers_of(*pass) *
                                   (size_t)moments_of(studio->scene, &studio->plan, *pass));
        bindings = MAX(bindings, (size_t)(*pass)->bindings.count);
    }
    Log *log = studio->log;
    *f =
        (Feeder){.studio = studio,
                 .first_image = first_image,
                 .textures = textures_open(studio, first_image),
                 .targets = allocate(log, (size_t)studio->scene->targets.count, sizeof *f->targets),
                 .images = allocate(log, bindings, sizeof *f->images),
                 .numbers = allocate(log, numbers + FEWEST_FILLED, sizeof *f->numbers)};
    return f->textures && f->targets && f->images && f->numbers;
}

void feeder_close(Feeder *f) {
    textures_close(f->textures);
    free(f->targets);
    free(f->images);
    free(f->numbers);
}

ImageId image_of(const Feeder *f, const Texture *texture) {
    const RenderTarget *target = texture->target;
    return target ? image_of_target(f, target, f->targets[target->index].front)
                  : f->first_image + texture_image(texture);
}

static bool find_images(Feeder *f, const Pass *pass, const Moment *moment) {
    const Scene *scene = f->studio->scene;
    for (int i = 0; i < pass->bindings.count; i++) {
        const Binding *binding = &pass->bindings.at[i];
        const Texture *texture =
            binding->uniform.used ? texture_shown(scene, binding, moment->media_time) : NULL;
        f->images[i] = NO_IMAGE;
        if (!texture) continue;
        const bool is_drawn = texture->target || texture == scene->picture;
        if (!is_drawn && !texture_update(f->textures, texture, moment)) return false;
        f->images[i] = image_of(binding->ahead && f->ahead ? f->ahead : f, texture);
    }
    return true;
}

bool feed_pass(Feeder *f, int place, Moment moment) {
    const Studio *studio = f->studio;
    const Pass *pass = studio->passes.at[place];
    if (!find_images(f, pass, &moment)) return false;
    moment.unclamped = !studio->plan.clamped;
    f->bound = (PassInputs){place, f->images, f->numbers,
                            moments_of(studio->scene, &studio->plan, pass), numbers_of(pass)};
    /* What another pass left among the unused values would pass for a change. */
    double *numbers =
        memset(f->numbers, 0,
               (size_t)f->bound.moments * (size_t)f->bound.numbers_a_moment * sizeof *numbers);
    for (int draw = 0; draw < f->bound.moments; draw++) {
        const Moment now = f->bound.moments > 1
                               ? blurred_moment(studio->scene, &studio->plan, moment, draw)
                               : moment;
        EACH (value, pass->values) {
            if (value->uniform.used) value_at(studio->scene, pass, value, &now, numbers);
            if (value->uniform.used && feed_is_sound(value->feed) &&
                !textures_hear(f->textures, value->feed, moment.media_time, numbers))
                return false;
            numbers += value_count(value);
        }
    }
    f->reading = revision_of_inputs(&f->studio->repeats, pass, &f->bound);
    if (!studio->device->call->bind(studio->device, &f->bound)) return false;
    const BoundPass bound = {studio->device, pass, f->bound, moment.resolution};
    return !studio->onlooker || studio->onlooker->before_pass(studio->onlooker, &bound);
}
