#include "device/gl/gl_device.h"

#include "device/gl/batches.h"
#include "device/gl/flights.h"
#include "device/gl/images.h"
#include "device/gl/llvm.h"
#include "device/gl/programs.h"
#include "device/gl/region.h"

#include <stdio.h>

enum { LARGEST_TILE = 4096 };

static bool gl_enter(Device *device) { return context_enter(((GlDevice *)device)->context); }

static void gl_leave(Device *device) { context_leave(((GlDevice *)device)->context); }

static void gl_close(Device *device) {
    GlDevice *d = (GlDevice *)device;
    context_close(d->context);
    free(d->images.all);
    free(d->batches.places);
    free(d->batches.quads);
    arena_free(&d->arena);
    free(d);
}

static bool gl_check(Device *device, bool wait) {
    GlDevice *d = (GlDevice *)device;
    if (wait) d->gl->Finish();
    if (!flights_release(d) || !context_is_well(d->context)) return false;
    check_loop_budget(d);
    return true;
}

static const DeviceFunctions functions = {
    .enter = gl_enter,
    .leave = gl_leave,
    .close = gl_close,
    .make_image = gl_make_image,
    .clear_image = gl_clear_image,
    .fill_image = gl_fill_image,
    .finish_image = gl_finish_image,
    .bind = gl_bind,
    .shade_image = gl_shade_image,
    .shade_rect = gl_shade_rect,
    .shade_batch = gl_shade_batch,
    .queue_rect = gl_queue_rect,
    .collect = gl_collect,
    .check = gl_check,
};

static void set_up_context(const Gl *gl) {
    GLuint no_attributes = 0;
    gl->GenVertexArrays(1, &no_attributes);
    gl->BindVertexArray(no_attributes);
    gl->Enable(GL_SCISSOR_TEST);
    gl->Enable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    gl->Disable(GL_DITHER);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

Device *gl_device_open(const DeviceOrder *order, GlContext *context) {
    const Settings *settings = &order->scene->settings;
    GlDevice *d = allocate(order->log, 1, sizeof *d);
    if (!d) {
        context_close(context);
        return NULL;
    }
    const int tile = MIN(settings->tile ? settings->tile : LARGEST_TILE, context->largest_texture);
    *d = (GlDevice){.device = {.call = &functions,
                               .name = context->renderer,
                               .identity = d->identity,
                               .largest_image = context->largest_texture,
                               .batch = LAYER_PIXELS,
                               .pipelined = settings->pipeline == PIPELINE_GPU ||
                                            (settings->pipeline != PIPELINE_CPU &&
                                             context->kind == DRIVER_GPU)},
                    .order = *order,
                    .arena = {.log = order->log},
                    .context = context,
                    .gl = &context->gl,
                    .tile = tile & ~1 /* even, for quads */};
    snprintf(d->identity, sizeof d->identity, "%s, %s", context->renderer, context->version);
    detail(order->log, "device: %s, OpenGL %s", context->renderer, context->version);
    if (context->is_llvmpipe) warn_of_two_llvms(order->log);
    set_up_context(d->gl);
    if (gl_images_open(d) && programs_open(d) && context_is_well(context)) return &d->device;
    gl_close(&d->device);
    return NULL;
}
