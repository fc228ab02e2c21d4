#include "device/gl/images.h"

#include "device/gl/draw.h"
#include "device/gl/programs.h"

bool gl_images_open(GlDevice *d) {
    static const GLint filters[] = {0, GL_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
    static const GLint wraps[] = {0, GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    static const GLenum axes[] = {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R};
    const Gl *gl = d->gl;
    for (int filter = FILTER_NEAREST; filter <= FILTER_MIPMAP; filter++)
        for (int wrap = WRAP_CLAMP; wrap <= WRAP_MIRROR; wrap++) {
            GLuint *sampler = &d->images.samplers[filter][wrap];
            gl->GenSamplers(1, sampler);
            gl->SamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, filters[filter]);
            gl->SamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER,
                                  filters[MIN(filter, FILTER_LINEAR)]);
            for (int i = 0; i < COUNT(axes); i++)
                gl->SamplerParameteri(*sampler, axes[i], wraps[wrap]);
        }
    d->images.all = allocate(d->order.log, (size_t)image_count(d->order.scene), sizeof(Surface));
    return d->images.all != NULL;
}

bool gl_make_image(Device *device, ImageId image, const RenderTarget *target, Size size) {
    static const GLenum formats[] = {
        [TEXELS_FLOAT] = GL_RGBA32F, [TEXELS_HALF] = GL_RGBA16F, [TEXELS_BYTE] = GL_RGBA8};
    GlDevice *d = (GlDevice *)device;
    const bool made = surface_resize(d->context, &d->images.all[image],
                                     target->cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D,
                                     formats[target->texels], size.width, size.height);
    d->images.all[image].mipmapped = target->mipmapped;
    return made;
}

void gl_clear_image(Device *device, ImageId image) {
    GlDevice *d = (GlDevice *)device;
    surface_zero(d->gl, &d->images.all[image]);
}

bool gl_fill_image(Device *device, ImageId image, const Upload *upload) {
    GlDevice *d = (GlDevice *)device;
    const Gl *gl = d->gl;
    Surface *surface = &d->images.all[image];
    const Extent e = upload->extent;
    const GLint format = (GLint)pixel_format(upload->type);
    const GLenum component = pixel_component(upload->type);
    if (!surface->texture) gl->GenTextures(1, &surface->texture);
    surface->shape = gl_shape(upload->shape);
    surface->mipmapped = upload->mipmapped;
    gl->BindTexture(surface->shape, surface->texture);
    if (upload->shape == SHAPE_3D)
        gl->TexImage3D(GL_TEXTURE_3D, 0, format, e.width, e.height, e.depth, 0, GL_RGBA, component,
                       upload->texels);
    else
        gl->TexImage2D(face_target(surface->shape, upload->face), 0, format, e.width, e.height, 0,
                       GL_RGBA, component, upload->texels);
    return true;
}

void gl_finish_image(Device *device, ImageId image) {
    GlDevice *d = (GlDevice *)device;
    const Surface *surface = &d->images.all[image];
    if (!surface->mipmapped) return;
    d->gl->BindTexture(surface->shape, surface->texture);
    d->gl->GenerateMipmap(surface->shape);
}

bool gl_bind(Device *device, const PassInputs *inputs) {
    GlDevice *d = (GlDevice *)device;
    const Gl *gl = d->gl;
    d->inputs = inputs;
    d->pass = d->order.passes.at[inputs->pass];
    GLuint unit = PLACES_UNIT;
    for (int i = 0; i < d->pass->bindings.count; i++) {
        const Binding *binding = &d->pass->bindings.at[i];
        if (!binding->uniform.used) continue;
        const Surface *image =
            inputs->images[i] == NO_IMAGE ? NULL : &d->images.all[inputs->images[i]];
        gl->ActiveTexture(GL_TEXTURE0 + ++unit);
        gl->BindSampler(unit, d->images.samplers[binding->filter][binding->wrap]);
        gl->BindTexture(image ? image->shape : gl_shape(binding->shape),
                        image ? image->texture : 0);
    }
    gl->ActiveTexture(GL_TEXTURE0 + PLACES_UNIT); /* so that making a surface disturbs no input */
    return true;
}

bool gl_shade_image(Device *device, int worker, ImageId image, int face, Rect rect) {
    (void)worker;
    GlDevice *d = (GlDevice *)device;
    const Surface *surface = &d->images.all[image];
    Program *program = use_pass(d, VARIANT_PLAIN, 0);
    if (!program) return false;
    surface_use(d->gl, surface, face);
    if (leaves_gaps(d->pass) && (d->pass->vertex || !d->pass->target->keeps_discarded))
        surface_clear(d->gl, rect, 0);
    d->gl->Uniform1iv(program->face, 1, &face);
    return draw_rect(d, program,
                     (Placement){rect, rect.x, rect.y, NULL, {surface->width, surface->height}});
}
