#include "device/gl/region.h"

#include "device/gl/draw.h"
#include "device/gl/programs.h"

/* A mesh is always cut in the same places, because where it is cut changes how it rounds. */
enum { MESH_CANVAS = 4096, CENTRES = -1 };

/* `draw` is one of the plan's, or CENTRES. */
static bool draw_sample(GlDevice *d, Variant variant, int draw, const Surface *surface,
                        Rect piece) {
    const SamplePlan *plan = d->order.plan;
    const Rect to = {0, 0, piece.width, piece.height};
    Program *program = use_pass(d, variant, MAX(draw, 0));
    if (!program) return false;
    surface_use(d->gl, surface, 0);
    if (variant != VARIANT_WEIGHTED && leaves_gaps(d->pass))
        surface_clear(d->gl, to, plan->alpha ? 0 : 1);
    d->gl->Uniform1fv(program->weight, 1, (const float[]){1 / (float)plan->draws});
    return draw_rect(d, program,
                     (Placement){to, piece.x, piece.y,
                                 draw == CENTRES ? NULL : draw_offset(plan, draw),
                                 d->order.scene->size});
}

static bool draw_share(GlDevice *d, const Surface *from, float weight, const Surface *onto,
                       Rect to) {
    Program *program = use_adder(d);
    if (!program) return false;
    d->gl->BindTexture(GL_TEXTURE_2D, from->texture);
    d->gl->Uniform1fv(program->weight, 1, &weight);
    d->gl->Uniform1iv(program->rounded, 1, (const GLint[]){onto == &d->canvases.canvas});
    surface_use(d->gl, onto, 0);
    return draw_rect(d, program, (Placement){.to = to, .picture = d->order.scene->size});
}

static bool add_sample(GlDevice *d, int draw, Rect piece) {
    const Canvases *c = &d->canvases;
    const bool mesh = d->pass->vertex != NULL;
    if (mesh && !draw_sample(d, VARIANT_PLAIN, draw, &c->mesh_sample, piece)) return false;
    d->gl->Enable(GL_BLEND);
    const bool ok = mesh ? draw_share(d, &c->mesh_sample, 1 / (float)d->order.plan->draws, &c->sum,
                                      (Rect){0, 0, piece.width, piece.height})
                         : draw_sample(d, VARIANT_WEIGHTED, draw, &c->sum, piece);
    d->gl->Disable(GL_BLEND);
    if (!d->device.pipelined) d->gl->Finish(); /* so that a cancellation is seen between draws */
    return ok;
}

/* Leaves the mean on the surface in use, in the type that it is read back in. */
static bool sum_samples(GlDevice *d, Rect piece) {
    const Gl *gl = d->gl;
    const SamplePlan *plan = d->order.plan;
    Canvases *c = &d->canvases;
    const Rect to = {0, 0, piece.width, piece.height};
    const int width = c->canvas.width, height = c->canvas.height;
    if (!surface_resize(d->context, &c->sum, GL_TEXTURE_2D, GL_RGBA32F, width, height) ||
        (d->pass->vertex &&
         !surface_resize(d->context, &c->mesh_sample, GL_TEXTURE_2D, GL_RGBA32F, width, height)))
        return false;
    surface_use(gl, &c->sum, 0);
    surface_clear(gl, to, plan->alpha ? 0 : 1);
    gl->BlendFuncSeparate(GL_ONE, GL_ONE, plan->alpha ? GL_ONE : GL_ZERO, GL_ONE);
    for (int draw = 0; draw < plan->draws; draw++)
        if (!add_sample(d, draw, piece)) return false;
    if (plan->type == PIXELS_F32) return true;
    /* A GPU's own conversion may take a value just past halfway to the lower byte. */
    if (d->device.pipelined) return draw_share(d, &c->sum, 1, &c->canvas, to);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, c->canvas.framebuffer);
    gl->Scissor(0, 0, to.width, to.height);
    gl->BlitFramebuffer(0, 0, to.width, to.height, 0, 0, to.width, to.height, GL_COLOR_BUFFER_BIT,
                        GL_NEAREST);
    surface_use(gl, &c->canvas, 0);
    return true;
}

static bool shade_piece(GlDevice *d, Rect piece, Coverage coverage) {
    const Surface *canvas = &d->canvases.canvas;
    if (coverage == COVER_CENTRES || d->order.plan->draws == 1)
        return draw_sample(d, VARIANT_PLAIN, CENTRES, canvas, piece);
    if (d->order.plan->fused) return draw_sample(d, VARIANT_FUSED, CENTRES, canvas, piece);
    return sum_samples(d, piece);
}

bool shade_region(GlDevice *d, Rect region, Coverage coverage, uintptr_t destination,
                  int row_pixels) {
    const PixelType type = d->order.plan->type;
    const int side = MIN(d->device.largest_image, d->pass->vertex ? MESH_CANVAS : d->tile);
    Surface *canvas = &d->canvases.canvas;
    if (!surface_resize(d->context, canvas, GL_TEXTURE_2D, pixel_format(type),
                        MIN(side, d->order.scene->size.width),
                        MIN(side, MAX(canvas->height, region.height))))
        return false;
    for (int y = 0; y < region.height; y += side)
        for (int x = 0; x < region.width; x += side) {
            const Rect piece = {region.x + x, region.y + y, MIN(side, region.width - x),
                                MIN(side, region.height - y)};
            if (!shade_piece(d, piece, coverage)) return false;
            if (!d->device.pipelined) d->gl->Finish();
            const Stage outer = enter_stage(d->order.watch, STAGE_READING);
            const uintptr_t at =
                destination + ((size_t)y * (size_t)row_pixels + (size_t)x) * pixel_size(type);
            /* GL takes an offset in place of a pointer. */
            void *pixels = (void *)at; /* NOLINT(performance-no-int-to-ptr) */
            surface_read(d->gl, (Rect){0, 0, piece.width, piece.height}, type, row_pixels, pixels);
            enter_stage(d->order.watch, outer);
        }
    return true;
}

static bool shade_floats(GlDevice *d, Rect rect, SampleRows to) {
    Surface *floats = &d->canvases.floats;
    const Rect all = {0, 0, rect.width, rect.height};
    if (!surface_resize(d->context, floats, GL_TEXTURE_2D, GL_RGBA32F, all.width, all.height))
        return false;
    Program *program = use_pass(d, VARIANT_PLAIN, 0);
    if (!program) return false;
    surface_zero(d->gl, floats);
    if (!draw_rect(d, program, (Placement){all, rect.x, rect.y, NULL, d->order.scene->size}))
        return false;
    surface_read(d->gl, all, PIXELS_F32, to.row_pixels, to.bottom_left);
    return true;
}

bool gl_shade_rect(Device *device, int worker, Rect rect, Coverage coverage, SampleRows to) {
    (void)worker;
    GlDevice *d = (GlDevice *)device;
    if (d->pass->kind != PASS_IMAGE) return shade_floats(d, rect, to);
    return shade_region(d, rect, coverage, (uintptr_t)to.bottom_left, to.row_pixels);
}
