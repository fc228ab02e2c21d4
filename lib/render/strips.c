#include "render/strips.h"

#include "render/sums.h"
#include "render/tiles.h"

/* Strips of about this many pixels keep memory small, and a 1080p frame whole. */
enum { STRIP_PIXELS = 2400000, TALLEST_STRIP = 4096 };

Strips strips_start(Studio *studio) {
    const Scene *scene = studio->scene;
    const Size frame = scene->size;
    int rows = STRIP_PIXELS / frame.width;
    /* A mesh is always cut in the same places, because where it is cut changes how it rounds. */
    if (!scene->image->vertex)
        rows = MIN(rows, scene->settings.tile ? scene->settings.tile : TALLEST_STRIP);
    return (Strips){.studio = studio,
                    .rows = BLOCK * CLAMP(rows / BLOCK, 1, (frame.height + BLOCK - 1) / BLOCK)};
}

void strips_end(Strips *s) {
    adaptive_close(s->adaptive);
    free(s->staging);
    free(s->kept.memory);
}

/* `y` counts from the band's bottom row. */
static uint8_t *band_row(const Picture *band, int y) {
    return picture_row(band, band->height - 1 - y);
}

static bool shade_strip(Strips *s, Rect strip, uint8_t *samples) {
    Studio *studio = s->studio;
    if (studio->plan.adaptive) {
        if (!s->adaptive) s->adaptive = adaptive_open(studio, s->rows);
        return s->adaptive && shade_adaptively(s->adaptive, strip, samples);
    }
    studio->samples_taken += (long long)strip.width * strip.height * studio->plan.draws;
    return shade_tiles(studio, strip, COVER_GRID, (SampleRows){samples, strip.width},
                       studio->plan.type);
}

static bool draw_strip(Strips *s, Rect strip, uint8_t *pixels, PixelType type) {
    Studio *studio = s->studio;
    const SamplePlan *plan = &studio->plan;
    if (plan->type != type && !s->staging)
        s->staging =
            allocate(studio->log, (size_t)strip.width * (size_t)s->rows, pixel_size(plan->type));
    uint8_t *samples = plan->type == type ? pixels : s->staging;
    if (!samples || !shade_strip(s, strip, samples)) return false;
    enter_stage(&studio->watch, STAGE_READING);
    if (plan->type == PIXELS_F32)
        samples_resolve(plan, (const float *)samples, pixels, type,
                        (size_t)strip.width * (size_t)strip.height);
    return true;
}

static bool queue_strip(Studio *studio, Rect strip) {
    studio->samples_taken += (long long)strip.width * strip.height * studio->plan.draws;
    return studio->device->call->queue_rect(studio->device, strip);
}

static bool shade_band(Strips *s, const Picture *band, int first_row) {
    Studio *studio = s->studio;
    const int bottom = studio->scene->size.height - first_row - band->height;
    for (int y = 0; y < band->height; y += s->rows) {
        const Rect strip = {0, bottom + y, band->width, MIN(s->rows, band->height - y)};
        enter_stage(&studio->watch, STAGE_SHADING);
        if (!(studio->device->pipelined ? queue_strip(studio, strip)
                                        : draw_strip(s, strip, band_row(band, y), band->type)))
            return false;
    }
    s->pixels_made += (double)band->width * band->height;
    return true;
}

/* Nothing is kept from a pipelined device, whose bands come back later. */
bool strips_draw(Strips *s, Revision reading, const Picture *band, int first_row) {
    Studio *studio = s->studio;
    if (recall_band(&s->kept, reading, band, first_row))
        studio->repeats.saved += first_row == 0;
    else if (!shade_band(s, band, first_row) ||
             !(studio->device->pipelined ||
               offer_band(studio->log, &s->kept, studio->scene->size, band, first_row)))
        return false;
    s->flights[s->drawn++ % BANDS_IN_FLIGHT] = *band;
    return true;
}

bool strips_collect(Strips *s) {
    const SamplePlan *plan = &s->studio->plan;
    Device *device = s->studio->device;
    const Picture *band = &s->flights[s->collected++ % BANDS_IN_FLIGHT];
    for (int y = 0; device->pipelined && y < band->height; y += s->rows) {
        const size_t count = (size_t)band->width * (size_t)MIN(s->rows, band->height - y);
        const void *samples = device->call->collect(device);
        if (!samples) return false;
        if (plan->type == PIXELS_U8)
            memcpy(band_row(band, y), samples, count * pixel_size(PIXELS_U8));
        else
            samples_resolve(plan, samples, band_row(band, y), band->type, count);
    }
    return device->call->check(device, false);
}
