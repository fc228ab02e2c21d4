#include "device/gl/batches.h"

#include "device/gl/draw.h"
#include "device/gl/programs.h"

static bool make_room(GlDevice *d) {
    const Gl *gl = d->gl;
    const PixelType type = d->order.plan->type;
    Batches *b = &d->batches;
    if (b->places_texture) return true;
    b->places = allocate(d->order.log, LAYER_PIXELS, 2 * sizeof *b->places);
    b->quads = allocate(d->order.log, LAYER_PIXELS, pixel_size(type));
    gl->GenTextures(1, &b->places_texture);
    gl->BindTexture(GL_TEXTURE_2D, b->places_texture);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RG32F, LAYER_WIDTH, LAYER_HEIGHT, 0, GL_RG, GL_FLOAT, NULL);
    return b->places && b->quads &&
           surface_resize(d->context, &b->layers, GL_TEXTURE_2D, pixel_format(type), LAYER_WIDTH,
                          MOST_LAYERS * LAYER_HEIGHT);
}

/* A list is packed into a dense area, so that the SIMD lanes stay full. Each four of its pixels
 * form a quad there. */
static Rect packed_area(int count) {
    const int quads = (count + 3) / 4, across = MIN(quads, LAYER_WIDTH / 2);
    return (Rect){0, 0, 2 * across, 2 * ((quads + across - 1) / across)};
}

static size_t packed_index(Rect area, int item) {
    const int quad = item / 4, x = 2 * quad % LAYER_WIDTH + (item & 1),
              y = 2 * (2 * quad / LAYER_WIDTH) + (item >> 1 & 1);
    return (size_t)y * (size_t)area.width + (size_t)x;
}

/* Spare places repeat the last, so that they cost no more. */
static void upload_places(GlDevice *d, const SampleBatch *batch, Rect area) {
    const Batches *b = &d->batches;
    for (int i = 0; i < area.width * area.height; i++) {
        const Pixel pixel = batch->pixels[MIN(i, batch->pixel_count - 1)];
        float *place = b->places + 2 * packed_index(area, i);
        place[0] = (float)pixel.x + 0.5F;
        place[1] = (float)pixel.y + 0.5F;
    }
    d->gl->BindTexture(GL_TEXTURE_2D, b->places_texture);
    d->gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, area.width, area.height, GL_RG, GL_FLOAT,
                         b->places);
}

static void read_layer(GlDevice *d, const SampleBatch *batch, Rect from, uint8_t *layer) {
    const PixelType type = d->order.plan->type;
    surface_read(d->gl, from, type, from.width, batch->pixels ? d->batches.quads : layer);
    for (int i = 0; batch->pixels && i < batch->pixel_count; i++)
        copy_pixel(layer, (size_t)i, d->batches.quads, packed_index(from, i), type);
}

bool gl_shade_batch(Device *device, int worker, const SampleBatch *batch, uint8_t *layers) {
    (void)worker;
    GlDevice *d = (GlDevice *)device;
    const SamplePlan *plan = d->order.plan;
    const Rect area = batch->pixels ? packed_area(batch->pixel_count) : batch->area;
    const int pitch = (area.height + 1) & ~1;
    if (!make_room(d)) return false;
    if (batch->pixels) upload_places(d, batch, area);
    Program *program = use_pass(d, batch->pixels ? VARIANT_PACKED : VARIANT_PLAIN, 0);
    if (!program) return false;
    surface_use(d->gl, &d->batches.layers, 0);
    if (leaves_gaps(d->pass))
        surface_clear(d->gl, (Rect){0, 0, area.width, pitch * batch->sample_count},
                      plan->alpha ? 0 : 1);
    for (int i = 0; i < batch->sample_count; i++) {
        const Rect to = {0, i * pitch, area.width, area.height}, at = batch->pixels ? to : area;
        d->gl->Uniform2iv(program->corner, 1, (const GLint[]){to.x, to.y});
        if (!draw_rect(d, program,
                       (Placement){to, at.x, at.y, plan->offsets[batch->samples[i]],
                                   d->order.scene->size}))
            return false;
    }
    for (int i = 0; i < batch->sample_count; i++)
        read_layer(d, batch, (Rect){0, i * pitch, area.width, area.height},
                   layers + (size_t)i * (size_t)batch->pixel_count * pixel_size(plan->type));
    return true;
}
