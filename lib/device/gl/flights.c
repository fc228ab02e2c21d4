#include "device/gl/flights.h"

#include "device/gl/region.h"

static void add_spare(void *context) {
    GlDevice *d = context;
    d->flights.spare = NEW(&d->arena, Flight);
    d->gl->GenBuffers(1, &d->flights.spare->buffer);
}

static bool fail_lost(const GlDevice *d) {
    return fail(d->order.log, SV_DEVICE, "%s lost a frame on its way back", d->device.name);
}

bool flights_release(GlDevice *d) {
    Flight *flight = d->flights.mapped;
    if (!flight) return true;
    d->gl->BindBuffer(GL_PIXEL_PACK_BUFFER, flight->buffer);
    const bool intact = d->gl->UnmapBuffer(GL_PIXEL_PACK_BUFFER);
    d->gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    flight->next = d->flights.spare;
    d->flights.spare = flight;
    d->flights.mapped = NULL;
    return intact || fail_lost(d);
}

bool gl_queue_rect(Device *device, Rect rect) {
    GlDevice *d = (GlDevice *)device;
    if (!d->flights.spare && !arena_try(&d->arena, add_spare, d)) return false;
    Flight *flight = d->flights.spare, **end = &d->flights.queued;
    d->flights.spare = flight->next;
    flight->next = NULL;
    while (*end) end = &(*end)->next;
    *end = flight;

    const size_t size = (size_t)rect.width * (size_t)rect.height * pixel_size(d->order.plan->type);
    d->gl->BindBuffer(GL_PIXEL_PACK_BUFFER, flight->buffer);
    if (size != flight->size)
        d->gl->BufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)size, NULL, GL_STREAM_READ);
    flight->size = size;
    const bool ok = shade_region(d, rect, COVER_GRID, 0, rect.width);
    d->gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    return ok;
}

const uint8_t *gl_collect(Device *device) {
    GlDevice *d = (GlDevice *)device;
    if (!flights_release(d)) return NULL;
    Flight *flight = d->flights.queued;
    d->flights.queued = flight->next;
    d->gl->BindBuffer(GL_PIXEL_PACK_BUFFER, flight->buffer);
    const uint8_t *samples =
        d->gl->MapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)flight->size, GL_MAP_READ_BIT);
    d->gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    if (samples)
        d->flights.mapped = flight;
    else
        fail_lost(d);
    return samples;
}
