/* Draws the image pass into the caller's rows, strip by strip. */
#include "render/sums.h"

/* Strips of about this many pixels keep memory small, and a 1080p frame whole. */
enum { STRIP_PIXELS = 2400000 };

int renderer_band_rows(const Renderer *r) {
    const Size frame = r->scene->size;
    const int pixels = r->scene->image->vertex
                           ? STRIP_PIXELS
                           : (int)MIN(STRIP_PIXELS, (int64_t)r->tile * frame.width);
    return BLOCK * CLAMP(pixels / frame.width / BLOCK, 1, (frame.height + BLOCK - 1) / BLOCK);
}

int renderer_depth(const Renderer *r) { return r->gpu ? BANDS_IN_FLIGHT : 1; }

static uint8_t *bottom_row(const Picture *rows) { return picture_row(rows, rows->height - 1); }

static bool draw_strip_here(Renderer *r, Rect strip, uint8_t *pixels, PixelType type) {
    const SamplePlan *s = &r->sampler;
    if (s->type != type && !r->staging)
        r->staging = allocate(r->log, (size_t)strip.width * (size_t)renderer_band_rows(r),
                              pixel_size(s->type));
    uint8_t *samples = s->type == type ? pixels : r->staging;
    if (!samples || !(s->adaptive ? shade_adaptively(r, strip, samples)
                                  : shade_region(r, strip, true, (uintptr_t)samples)))
        return false;
    enter_stage(r, STAGE_READING);
    if (s->type == PIXELS_F32)
        samples_resolve(s, (const float *)samples, pixels, type,
                        (size_t)strip.width * (size_t)strip.height);
    return true;
}

/* Each band in flight is read back into a buffer of its own, which nothing waits for. */
static void bind_flight(const Renderer *r, Flight *flight) {
    const size_t size =
        (size_t)flight->rows.width * (size_t)flight->rows.height * pixel_size(r->sampler.type);
    if (!flight->buffer) r->gl->GenBuffers(1, &flight->buffer);
    r->gl->BindBuffer(GL_PIXEL_PACK_BUFFER, flight->buffer);
    if (size != flight->size)
        r->gl->BufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)size, NULL, GL_STREAM_READ);
    flight->size = size;
}

bool renderer_draw(Renderer *r, const Picture *rows, int first_row) {
    Flight *flight = &r->flights[r->drawn % BANDS_IN_FLIGHT];
    flight->rows = *rows;
    if (r->gpu) bind_flight(r, flight);
    const int bottom = r->scene->size.height - first_row - rows->height,
              step = renderer_band_rows(r);
    bool ok = true;
    for (int y = 0; ok && y < rows->height; y += step) {
        const Rect strip = {0, bottom + y, rows->width, MIN(step, rows->height - y)};
        const size_t before = (size_t)y * (size_t)rows->width;
        enter_stage(r, STAGE_SHADING);
        ok = r->gpu ? shade_region(r, strip, true, before * pixel_size(r->sampler.type))
                    : draw_strip_here(r, strip, bottom_row(rows) + before * pixel_size(rows->type),
                                      rows->type);
    }
    r->gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    enter_stage(r, STAGE_COUNT);
    r->pixels_made += (double)rows->width * rows->height;
    r->drawn += ok;
    return ok;
}

static bool land_flight(Renderer *r, const Flight *flight) {
    const Picture *rows = &flight->rows;
    r->gl->BindBuffer(GL_PIXEL_PACK_BUFFER, flight->buffer);
    const void *samples =
        r->gl->MapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)flight->size, GL_MAP_READ_BIT);
    if (samples && r->sampler.type == PIXELS_U8)
        memcpy(bottom_row(rows), samples, flight->size);
    else if (samples)
        samples_resolve(&r->sampler, samples, bottom_row(rows), rows->type,
                        (size_t)rows->width * (size_t)rows->height);
    const bool intact = samples && r->gl->UnmapBuffer(GL_PIXEL_PACK_BUFFER);
    r->gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    return intact ||
           fail(r->log, SV_DEVICE, "%s lost a frame on its way back", r->device->renderer);
}

static void check_loop_budget(Renderer *r) {
    GLint number = 0;
    r->gl->GetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, sizeof number, &number);
    if (!number) return;
    warn(r->log, SV_SHADER,
         "%s ran more than 65535 loop iterations in one pixel. This version of llvmpipe stops all "
         "loops there, so the "
         "picture is wrong; loop less, or use a GPU or Mesa 25 or later",
         r->passes[number - 1].pass->fragment->entry.source->name);
}

bool renderer_collect(Renderer *r) {
    enter_stage(r, STAGE_READING);
    const Flight *flight = &r->flights[r->collected++ % BANDS_IN_FLIGHT];
    const bool ok = (!r->gpu || land_flight(r, flight)) && device_is_well(r->device);
    if (ok && r->probe) check_loop_budget(r);
    enter_stage(r, STAGE_COUNT);
    return ok && may_continue(r->log);
}
