#include "device/gl/surface.h"

bool surface_resize(GlContext *context, Surface *surface, GLenum shape, GLenum format, int width,
                    int height) {
    const Gl *gl = &context->gl;
    if (surface->width == width && surface->height == height && surface->format == format)
        return true;
    gl->DeleteFramebuffers(1, &surface->framebuffer);
    gl->DeleteTextures(1, &surface->texture);
    *surface = (Surface){.shape = shape, .format = format, .width = width, .height = height};
    gl->GenTextures(1, &surface->texture);
    gl->BindTexture(shape, surface->texture);
    gl->TexParameteri(shape, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    for (int face = 0; face < face_count(shape); face++)
        gl->TexImage2D(face_target(shape, face), 0, (GLint)format, width, height, 0, GL_RGBA,
                       GL_FLOAT, NULL);
    gl->GenFramebuffers(1, &surface->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, face_target(shape, 0),
                             surface->texture, 0);
    if (!context_is_well(context)) return false;
    if (gl->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return fail(context->log, SV_DEVICE,
                    "%s cannot draw into a buffer of %dx%d; try a smaller one", context->renderer,
                    width, height);
    surface_zero(gl, surface);
    return true;
}

void surface_use(const Gl *gl, const Surface *surface, int face) {
    gl->BindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
    if (surface->shape == GL_TEXTURE_CUBE_MAP)
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                 face_target(surface->shape, face), surface->texture, 0);
}

void surface_clear(const Gl *gl, Rect rect, float alpha) {
    gl->Scissor(rect.x, rect.y, rect.width, rect.height);
    gl->ClearBufferfv(GL_COLOR, 0, (const float[]){0, 0, 0, alpha});
}

void surface_zero(const Gl *gl, const Surface *surface) {
    for (int face = 0; face < face_count(surface->shape); face++) {
        surface_use(gl, surface, face);
        surface_clear(gl, (Rect){0, 0, surface->width, surface->height}, 0);
    }
}

void surface_read(const Gl *gl, Rect rect, PixelType type, int row_pixels, void *pixels) {
    gl->PixelStorei(GL_PACK_ROW_LENGTH, row_pixels);
    gl->ReadPixels(rect.x, rect.y, rect.width, rect.height, GL_RGBA, pixel_component(type), pixels);
}
