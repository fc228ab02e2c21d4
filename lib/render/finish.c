#include "render/finish.h"

#include "render/sums.h"
#include "render/tiles.h"

bool needs_finish(const Scene *scene, Rational time) {
    return scene->filters.count || fade_level(scene, time) < 1 || crossfade_share(scene, time) > 0;
}

static bool make_room(Finish *f) {
    const Studio *studio = f->takes->feeder.studio;
    const Size size = studio->scene->size;
    if (MAX(size.width, size.height) > studio->device->largest_image)
        return fail(studio->log, SV_INPUT,
                    "fades and --then hold the whole picture as a texture, and %dx%d is past this "
                    "device's limit of %d a side",
                    size.width, size.height, studio->device->largest_image);
    const size_t width = (size_t)size.width;
    if (!f->picture)
        f->picture = allocate(studio->log, width * (size_t)size.height, pixel_size(f->type));
    if (!f->samples)
        f->samples =
            allocate(studio->log, width * (size_t)f->takes->strips->rows, pixel_size(PIXELS_F32));
    return f->picture && f->samples;
}

void finish_end(Finish *f) {
    free(f->picture);
    free(f->samples);
}

bool finish_seek(Finish *f, int64_t frame, Rational time) {
    Take *now = &f->takes[0], *ahead = &f->takes[1];
    const Scene *scene = now->feeder.studio->scene;
    if (!make_room(f)) return false;
    const Picture picture =
        picture_bottom_up(f->picture, scene->size.width, scene->size.height, f->type);
    const bool mixes = crossfade_share(scene, time) > 0;
    now->feeder.ahead = mixes ? &ahead->feeder : NULL;
    return take_develop(now, frame, time, &picture) &&
           (!mixes || take_develop(ahead, frame + scene->frames,
                                   ratio_add(time, scene_length(scene)), &picture));
}

/* One strip, on its way into the caller's rows. */
typedef struct {
    Device *device;
    Rect strip;
    float *samples;
    uint8_t *pixels;
    PixelType type;
} Finishing;

static void finish_tile(void *context, Rect tile, int worker) {
    static const SamplePlan as_they_are = {0};
    const Finishing *f = context;
    const size_t width = (size_t)f->strip.width;
    size_t at = (size_t)(tile.y - f->strip.y) * width + (size_t)tile.x;
    if (!f->device->call->shade_rect(
            f->device, worker, tile, COVER_CENTRES,
            (SampleRows){(uint8_t *)(f->samples + 4 * at), f->strip.width}))
        return;
    for (int y = 0; y < tile.height; y++, at += width)
        samples_resolve(&as_they_are, f->samples + 4 * at, f->pixels + at * pixel_size(f->type),
                        f->type, (size_t)tile.width);
}

bool finish_draw(Finish *f, const Picture *rows, int first_row) {
    Take *take = f->takes;
    Studio *studio = take->feeder.studio;
    const Scene *scene = studio->scene;
    Device *device = studio->device;
    enter_stage(&studio->watch, STAGE_SHADING);
    if (!feed_pass(&take->feeder, scene->buffers.count + 1 + scene->filters.count, take->moment))
        return false;
    const int bottom = scene->size.height - first_row - rows->height, most = take->strips->rows;
    for (int y = 0; y < rows->height; y += most) {
        Finishing finishing = {device,
                               {0, bottom + y, rows->width, MIN(most, rows->height - y)},
                               f->samples,
                               picture_row(rows, rows->height - 1 - y),
                               rows->type};
        if (!each_tile(studio, finishing.strip, device->task, finish_tile, &finishing))
            return false;
    }
    return device->call->check(device, false);
}
