#include "device/native/gangs.h"

typedef float Four __attribute__((vector_size(16), aligned(4), may_alias));

/* A run of the plan's draws, whose mean is wanted. With no draws, the pixels' centres. */
typedef struct {
    int first, count;
} Draws;

/* Where pixels go. */
typedef struct {
    uint8_t *corner;
    ptrdiff_t row; /* in bytes */
    bool floats;
    bool keeps_discarded;
} PixelPlace;

static int gang_of(const Shading *s) { return s->program->code.gang; }

static Word *plane(const Shading *s, Word *work, int number) { return work + number * gang_of(s); }

static void shade_gang(const Shading *s, Word *work, int x, int y, Draws draws) {
    static const float centre[2] = {0, 0};
    const NativeProgram *p = s->program;
    const int count = MAX(draws.count, 1);
    for (int i = 0; i < count; i++) {
        const float *offset = draws.count ? draw_offset(p->order.plan, draws.first + i) : centre;
        work[ARGUMENT_SHIFT_X].f = (float)x + offset[0];
        work[ARGUMENT_SHIFT_Y].f = (float)y + offset[1];
        work[ARGUMENT_IS_FIRST].u = i == 0;
        work[ARGUMENT_WEIGHT].f = i == count - 1 ? 1 / (float)count : 0;
        const Word *frame = s->frames + (s->moments > 1 ? i * p->kernel->frame_words : 0);
        program_run(p, frame, s->images, work, &s->log->status);
    }
}

/* Turns four planes' values for a quad into its four pixels. */
static inline void read_quad(const Word *red, int gang, Four pixels[4]) {
    const Four r = *(const Four *)red, g = *(const Four *)(red + gang);
    const Four b = *(const Four *)(red + 2 * gang), a = *(const Four *)(red + 3 * gang);
    const Four rg[] = {__builtin_shufflevector(r, g, 0, 4, 1, 5),
                       __builtin_shufflevector(r, g, 2, 6, 3, 7)};
    const Four ba[] = {__builtin_shufflevector(b, a, 0, 4, 1, 5),
                       __builtin_shufflevector(b, a, 2, 6, 3, 7)};
    for (int i = 0; i < 2; i++) {
        pixels[2 * i] = __builtin_shufflevector(rg[i], ba[i], 0, 1, 4, 5);
        pixels[2 * i + 1] = __builtin_shufflevector(rg[i], ba[i], 2, 3, 6, 7);
    }
}

static void copy_lane(const Shading *s, Word *work, int lane, bool floats, uint8_t *to) {
    for (int c = 0; c < (floats ? 4 : 1); c++)
        memcpy(to + c * (int)sizeof(Word),
               plane(s, work, floats ? PLANE_COLOR + c : PLANE_BYTES) + lane, sizeof(Word));
}

/* ---- Rectangles ---- */

Size gang_shape(int gang) {
    const int width = gang >= 32 ? 8 : gang >= 8 ? 4 : 2;
    return (Size){width, gang / width};
}

/* Quads beyond `used` repeat the last, so that no pixel far outside the picture is shaded. */
static void place_lanes(const Shading *s, Word *work, Size shape, Size used) {
    for (int lane = 0; lane < gang_of(s); lane++) {
        const int quad = lane / 4, across = shape.width / 2;
        const int x = 2 * MIN(quad % across, (used.width - 1) / 2) + (lane & 1);
        const int y = 2 * MIN(quad / across, (used.height - 1) / 2) + (lane >> 1 & 1);
        plane(s, work, PLANE_X)[lane].f = (float)x + 0.5F;
        plane(s, work, PLANE_Y)[lane].f = (float)y + 0.5F;
    }
}

static void copy_whole_quads(const Shading *s, Word *work, Size shape, Size used, PixelPlace to) {
    const int gang = gang_of(s);
    for (int y = 0; y < used.height; y += 2, to.corner += 2 * to.row) {
        const Word *quad = plane(s, work, to.floats ? PLANE_COLOR : PLANE_BYTES) + y * shape.width;
        for (int x = 0; to.floats && x < used.width; x += 2) {
            Four pixels[4], *lower = (Four *)to.corner + x,
                            *upper = (Four *)(to.corner + to.row) + x;
            read_quad(quad + 2 * x, gang, pixels);
            lower[0] = pixels[0];
            lower[1] = pixels[1];
            upper[0] = pixels[2];
            upper[1] = pixels[3];
        }
        for (int x = 0; !to.floats && x < used.width; x += 2) {
            memcpy(to.corner + 4 * x, quad + 2 * x, 8);
            memcpy(to.corner + to.row + 4 * x, quad + 2 * x + 2, 8);
        }
    }
}

static void copy_pixels(const Shading *s, Word *work, Size shape, Size used, PixelPlace to) {
    if (!to.keeps_discarded && used.width % 2 == 0 && used.height % 2 == 0) {
        copy_whole_quads(s, work, shape, used, to);
        return;
    }
    for (int y = 0; y < used.height; y++)
        for (int x = 0; x < used.width; x++) {
            const int lane = (y & ~1) * shape.width + 2 * (x & ~1) + 2 * (y & 1) + (x & 1);
            if (!to.keeps_discarded || !plane(s, work, PLANE_DISCARDED)[lane].u)
                copy_lane(s, work, lane, to.floats,
                          to.corner + y * to.row + x * (to.floats ? 16 : 4));
        }
}

static void shade_rect(const Shading *s, Word *work, Rect rect, Draws draws, PixelPlace to) {
    const Size shape = gang_shape(gang_of(s));
    const uint64_t mode = flush_denormals();
    Size placed = {0, 0};
    for (int y = 0; y < rect.height; y += shape.height)
        for (int x = 0; x < rect.width && s->log->status == SV_OK; x += shape.width) {
            const Size used = {MIN(shape.width, rect.width - x),
                               MIN(shape.height, rect.height - y)};
            if (used.width != placed.width || used.height != placed.height)
                place_lanes(s, work, shape, placed = used);
            shade_gang(s, work, rect.x + x, rect.y + y, draws);
            PixelPlace here = to;
            here.corner += y * to.row + x * (to.floats ? 16 : 4);
            copy_pixels(s, work, shape, used, here);
        }
    restore_denormals(mode);
}

static PixelType sample_type(const Shading *s) {
    const KernelOrder *order = &s->program->order;
    return order->pass->kind == PASS_IMAGE ? order->plan->type : PIXELS_F32;
}

static PixelPlace rows_of(const Shading *s, SampleRows rows) {
    const PixelType type = sample_type(s);
    return (PixelPlace){rows.bottom_left, rows.row_pixels * (ptrdiff_t)pixel_size(type),
                        type == PIXELS_F32, false};
}

void shade_into_rows(const Shading *s, Word *work, Rect rect, Coverage coverage, SampleRows to) {
    const KernelOrder *order = &s->program->order;
    const Draws draws = {0, coverage == COVER_GRID && !takes_whole_grid(order) ? order->plan->draws
                                                                               : 0};
    shade_rect(s, work, rect, draws, rows_of(s, to));
}

void shade_into_image(const Shading *s, Word *work, Rect rect, const Image *image, int face) {
    const Pass *pass = s->program->order.pass;
    const ImageLevel level = image_level(image, 0, face);
    work[ARGUMENT_FACE].i = face;
    shade_rect(s, work, rect, (Draws){0, 0},
               (PixelPlace){texel_at(&level, rect.x, rect.y, 0), level.row, image->layout.floats,
                            pass->fragment->cost.discards && pass->target->keeps_discarded});
}

/* ---- Lists ---- */

/* Spare lanes repeat the last pixel, so that they cost no more. */
static void place_listed(const Shading *s, Word *work, const Pixel *pixels, int count) {
    Word *xs = plane(s, work, PLANE_X), *ys = plane(s, work, PLANE_Y);
    for (int lane = 0, gang = gang_of(s); lane < gang; lane++) {
        const Pixel pixel = pixels[MIN(lane, count - 1)];
        xs[lane].f = (float)pixel.x + 0.5F;
        ys[lane].f = (float)pixel.y + 0.5F;
    }
}

static void shade_list(const Shading *s, Word *work, const SampleBatch *batch, uint8_t *layers) {
    const size_t size = pixel_size(sample_type(s));
    const bool floats = sample_type(s) == PIXELS_F32;
    const uint64_t mode = flush_denormals();
    for (int first = 0; first < batch->pixel_count && s->log->status == SV_OK;
         first += gang_of(s)) {
        const int count = MIN(gang_of(s), batch->pixel_count - first);
        place_listed(s, work, batch->pixels + first, count);
        for (int i = 0; i < batch->sample_count; i++) {
            uint8_t *to = layers + (size_t)(i * batch->pixel_count + first) * size;
            shade_gang(s, work, 0, 0, (Draws){batch->samples[i], 1});
            if (!floats) memcpy(to, plane(s, work, PLANE_BYTES), (size_t)count * size);
            for (int lane = 0; floats && lane < count; lane++)
                copy_lane(s, work, lane, true, to + (size_t)lane * size);
        }
    }
    restore_denormals(mode);
}

void shade_into_layers(const Shading *s, Word *work, const SampleBatch *batch, uint8_t *layers) {
    if (batch->pixels) {
        shade_list(s, work, batch, layers);
        return;
    }
    const size_t layer = (size_t)batch->pixel_count * pixel_size(sample_type(s));
    for (int i = 0; i < batch->sample_count; i++)
        shade_rect(s, work, batch->area, (Draws){batch->samples[i], 1},
                   rows_of(s, (SampleRows){layers + (size_t)i * layer, batch->area.width}));
}
