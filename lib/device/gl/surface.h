/* A texture that can be drawn into. */
#pragma once

#include "device/device.h"
#include "device/gl/context.h"

typedef struct {
    GLuint texture, framebuffer;
    GLenum shape, format;
    int width, height;
    bool mipmapped;
} Surface;

/* Makes the surface this size, and zero if that is a change. `shape` is a 2D or cube map target. */
bool surface_resize(GlContext *context, Surface *surface, GLenum shape, GLenum format, int width,
                    int height);
/* Makes it the place to draw and read. `face` counts for a cube map only. */
void surface_use(const Gl *gl, const Surface *surface, int face);
/* Fills part of the surface in use with black of this alpha. */
void surface_clear(const Gl *gl, Rect rect, float alpha);
void surface_zero(const Gl *gl, const Surface *surface);
/* Reads part of the surface in use, bottom row first, into rows `row_pixels` apart. */
void surface_read(const Gl *gl, Rect rect, PixelType type, int row_pixels, void *pixels);

static inline GLenum pixel_format(PixelType type) {
    return type == PIXELS_U8 ? GL_RGBA8 : type == PIXELS_U16 ? GL_RGBA16 : GL_RGBA32F;
}
static inline GLenum pixel_component(PixelType type) {
    return type == PIXELS_U8 ? GL_UNSIGNED_BYTE : type == PIXELS_U16 ? GL_UNSIGNED_SHORT : GL_FLOAT;
}
static inline GLenum gl_shape(Shape shape) {
    return shape == SHAPE_CUBE ? GL_TEXTURE_CUBE_MAP
           : shape == SHAPE_3D ? GL_TEXTURE_3D
                               : GL_TEXTURE_2D;
}
static inline int face_count(GLenum shape) { return shape == GL_TEXTURE_CUBE_MAP ? CUBE_FACES : 1; }
static inline GLenum face_target(GLenum shape, int face) {
    return shape == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)face : shape;
}
