/* Shades whole rectangles of the frame, summing samples on the device. */
#include "render/state.h"

/* A mesh is always cut in the same places, because where it is cut changes how it rounds. */
enum { MESH_CANVAS = 4096 };

static bool draw_sample(Renderer *r, Variant variant, int draw, const Surface *surface,
                        Rect piece) {
    const Moment moment = draw < 0 ? r->moment : sample_moment(r, draw);
    const Pass *pass = r->image->pass;
    const Rect to = {0, 0, piece.width, piece.height};
    float offset[2] = {0, 0};
    if (draw >= 0) sample_offset(&r->sampler, draw, offset);
    Program *program = use_pass(r, r->image, variant, &moment);
    if (!program) return false;
    surface_use(r->gl, surface, 0);
    if (variant != VARIANT_WEIGHTED && leaves_gaps(pass))
        surface_clear(r->gl, to, r->sampler.alpha ? 0 : 1);
    r->gl->Uniform1fv(program->weight, 1, (const float[]){1 / (float)r->sampler.draws});
    return draw_rect(r, pass, program, to, piece.x, piece.y, offset, r->scene->size);
}

static bool draw_share(Renderer *r, const Surface *from, float weight, const Surface *onto,
                       Rect to) {
    Program *program = adder_program(r);
    if (!program) return false;
    r->gl->UseProgram(program->id);
    r->gl->BindTexture(GL_TEXTURE_2D, from->texture);
    r->gl->Uniform1fv(program->weight, 1, &weight);
    r->gl->Uniform1iv(program->rounded, 1, (const GLint[]){onto == &r->canvas});
    surface_use(r->gl, onto, 0);
    return draw_rect(r, NULL, program, to, 0, 0, (const float[]){0, 0}, r->scene->size);
}

static bool add_sample(Renderer *r, int draw, Rect piece) {
    const bool mesh = r->image->pass->vertex != NULL;
    if (mesh && !draw_sample(r, VARIANT_PLAIN, draw, &r->mesh_sample, piece)) return false;
    r->gl->Enable(GL_BLEND);
    const bool ok = mesh ? draw_share(r, &r->mesh_sample, 1 / (float)r->sampler.draws, &r->sum,
                                      (Rect){0, 0, piece.width, piece.height})
                         : draw_sample(r, VARIANT_WEIGHTED, draw, &r->sum, piece);
    r->gl->Disable(GL_BLEND);
    if (!r->gpu) r->gl->Finish(); /* so that a cancellation is seen between draws */
    return ok;
}

/* Leaves the mean on the surface in use, in the type that it is read back in. */
static bool sum_samples(Renderer *r, Rect piece) {
    const Gl *gl = r->gl;
    const Rect to = {0, 0, piece.width, piece.height};
    const int width = r->canvas.width, height = r->canvas.height;
    if (!surface_resize(r->device, &r->sum, GL_TEXTURE_2D, GL_RGBA32F, width, height) ||
        (r->image->pass->vertex &&
         !surface_resize(r->device, &r->mesh_sample, GL_TEXTURE_2D, GL_RGBA32F, width, height)))
        return false;
    surface_use(gl, &r->sum, 0);
    surface_clear(gl, to, r->sampler.alpha ? 0 : 1);
    gl->BlendFuncSeparate(GL_ONE, GL_ONE, r->sampler.alpha ? GL_ONE : GL_ZERO, GL_ONE);
    for (int draw = 0; draw < r->sampler.draws; draw++)
        if (!add_sample(r, draw, piece)) return false;
    if (r->sampler.type == PIXELS_F32) return true;
    /* A GPU's own conversion may take a value just past halfway to the lower byte. */
    if (r->gpu) return draw_share(r, &r->sum, 1, &r->canvas, to);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, r->canvas.framebuffer);
    gl->Scissor(0, 0, to.width, to.height);
    gl->BlitFramebuffer(0, 0, to.width, to.height, 0, 0, to.width, to.height, GL_COLOR_BUFFER_BIT,
                        GL_NEAREST);
    surface_use(gl, &r->canvas, 0);
    return true;
}

static bool shade_piece(Renderer *r, Rect piece, bool whole_grid) {
    if (!whole_grid || r->sampler.draws == 1)
        return draw_sample(r, VARIANT_PLAIN, -1, &r->canvas, piece);
    if (r->sampler.fused) return draw_sample(r, VARIANT_FUSED, -1, &r->canvas, piece);
    return sum_samples(r, piece);
}

bool shade_region(Renderer *r, Rect region, bool whole_grid, uintptr_t destination) {
    const Size frame = r->scene->size;
    const PixelType type = r->sampler.type;
    const int side =
        MIN(r->device->largest_texture, r->image->pass->vertex ? MESH_CANVAS : r->tile);
    if (!surface_resize(r->device, &r->canvas, GL_TEXTURE_2D, pixel_format(type),
                        MIN(side, frame.width),
                        MIN(MIN(side, frame.height), renderer_band_rows(r) + 2 * APRON)))
        return false;
    r->samples_taken += (double)region.width * region.height * (whole_grid ? r->sampler.draws : 1);
    for (int y = 0; y < region.height; y += r->canvas.height)
        for (int x = 0; x < region.width; x += r->canvas.width) {
            const Rect piece = {region.x + x, region.y + y, MIN(r->canvas.width, region.width - x),
                                MIN(r->canvas.height, region.height - y)};
            if (!shade_piece(r, piece, whole_grid)) return false;
            if (!r->gpu) r->gl->Finish();
            const Stage outer = enter_stage(r, STAGE_READING);
            const uintptr_t at =
                destination + ((size_t)y * (size_t)frame.width + (size_t)x) * pixel_size(type);
            /* GL takes an offset in place of a pointer. */
            void *pixels = (void *)at; /* NOLINT(performance-no-int-to-ptr) */
            surface_read(r->gl, (Rect){0, 0, piece.width, piece.height}, type, frame.width, pixels);
            enter_stage(r, outer);
        }
    return true;
}
