#include "render/take.h"

bool take_open(Take *take, Strips *strips, int number) {
    *take = (Take){.strips = strips, .tick.number = -1};
    return feeder_open(&take->feeder, strips->studio, number);
}

void take_close(Take *take) { feeder_close(&take->feeder); }

bool take_seek(Take *take, int64_t frame, Rational time) {
    const Scene *scene = take->feeder.studio->scene;
    const Tick shown = tick_shown(scene, frame, time);
    /* The image pass counts as its buffers do, since it may divide their sum by that count. */
    take->moment = (Moment){.frame = shown.number,
                            .time = time,
                            .delta = scene->step,
                            .media_time = time,
                            .resolution = scene->size};
    enter_stage(&take->feeder.studio->watch, STAGE_SHADING);
    return simulate(&take->feeder, &take->tick, shown);
}

bool take_draw(Take *take, const Picture *rows, int first_row) {
    Studio *studio = take->feeder.studio;
    enter_stage(&studio->watch, STAGE_SHADING);
    return feed_pass(&take->feeder, studio->scene->buffers.count, take->moment) &&
           strips_draw(take->strips, take->feeder.reading, rows, first_row);
}

static bool place_picture(Take *take, const Picture *picture) {
    Studio *studio = take->feeder.studio;
    Device *device = studio->device;
    const Texture *texture = studio->scene->picture;
    const ImageId image = image_of(&take->feeder, texture);
    const Upload upload = {.shape = SHAPE_2D,
                           .extent = {picture->width, picture->height, 1},
                           .mipmapped = texture->mipmapped,
                           .type = picture->type,
                           .texels = picture_row(picture, picture->height - 1)};
    if (!take_draw(take, picture, 0) || !strips_collect(take->strips)) return false;
    enter_stage(&studio->watch, STAGE_SHADING);
    if (!device->call->fill_image(device, image, &upload)) return false;
    finish_image(studio, image);
    return true;
}

bool take_develop(Take *take, int64_t frame, Rational time, const Picture *picture) {
    const Studio *studio = take->feeder.studio;
    const Scene *scene = studio->scene;
    /* A filter with state must have seen every picture before this one. */
    const int64_t next = take->filtered - scene->warmup;
    const int64_t first = !scene->filters_have_state ? frame
                          : next <= frame            ? next
                                                     : -scene->warmup;
    take->filtered = 0;
    for (int64_t at = first; at <= frame; at++) {
        const Rational now = at < frame ? scene_time(scene, at) : time;
        const bool restart = scene->filters_have_state && at == -scene->warmup;
        if (!take_seek(take, at, now) || !place_picture(take, picture) ||
            !run_filters(&take->feeder, at, now, restart) || !may_continue(studio->log))
            return false;
        if (at < frame && frame - first > 1)
            log_event(studio->log, (sv_event){SV_EVENT_PROGRESS, "simulating", at + 1 - first,
                                              .total = frame - first});
    }
    take->filtered = frame + scene->warmup + 1;
    return true;
}
