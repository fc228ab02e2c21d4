/* Shades the rest of the grid, for a list of pixels or for whole blocks.
 *
 * Listed pixels are packed into a dense layer, so that the SIMD lanes stay full. Each four items
 * form a quad there, which keeps derivatives right when the items are a quad of the frame. A pixel
 * gets the grid's corners first: a straight edge through the grid must part them. Only if they
 * disagree with the centre does it get the rest. */
#include "render/refiner.h"
#include "render/sums.h"

#include <math.h>

/* In 8-bit levels, in any channel. */
#define SETTLED_BEND 4.5F
#define AUDIT_MOVE 8.5F

typedef struct {
    int samples[16 * 16], count;
} SampleList;

typedef enum { PART_CORNERS = 1, PART_REST = 2 } GridPart;

/* An odd grid's middle sample is the centre, which is already known. */
static SampleList grid_part(int grid, unsigned parts) {
    SampleList list = {.count = 0};
    for (int i = 0; i < grid * grid; i++) {
        const bool corner = i % grid % (grid - 1) == 0 && i / grid % (grid - 1) == 0;
        if (2 * i + 1 != grid * grid && (parts & (corner ? PART_CORNERS : PART_REST)))
            list.samples[list.count++] = i;
    }
    return list;
}

static size_t sample_size(const Renderer *r) { return pixel_size(r->sampler.type); }

/* Draws up to MOST_LAYERS samples of `area`, and reads them back one after another. */
static bool shade_layers(Renderer *r, Variant variant, Rect area, const int *samples, int count) {
    Refiner *f = r->refiner;
    Program *program = use_pass(r, r->image, variant, &r->moment);
    if (!program) return false;
    const int pitch = (area.height + 1) & ~1;
    const Rect all = {0, 0, area.width, pitch * count};
    r->gl->BindTexture(GL_TEXTURE_2D, f->places_texture);
    surface_use(r->gl, &f->layers, 0);
    if (leaves_gaps(r->image->pass)) surface_clear(r->gl, all, r->sampler.alpha ? 0 : 1);
    for (int i = 0; i < count; i++) {
        const Rect to = {0, i * pitch, area.width, area.height};
        float offset[2];
        sample_offset(&r->sampler, samples[i], offset);
        r->gl->Uniform2iv(program->corner, 1, (const GLint[]){to.x, to.y});
        const bool packed = variant == VARIANT_PACKED;
        if (!draw_rect(r, r->image->pass, program, to, packed ? to.x : area.x,
                       packed ? to.y : area.y, offset, r->scene->size))
            return false;
    }
    r->samples_taken += (double)area.width * area.height * count;
    surface_read(r->gl, all, r->sampler.type, area.width, f->shaded);
    return true;
}

/* Adds the listed samples of `area` to the sums. */
static bool add_layers(Renderer *r, Variant variant, Rect area, const SampleList *list) {
    const size_t pixels = (size_t)area.width * (size_t)area.height;
    const size_t layer = (size_t)area.width * (size_t)((area.height + 1) & ~1) * sample_size(r);
    for (int first = 0; first < list->count; first += MOST_LAYERS) {
        const int count = MIN(MOST_LAYERS, list->count - first);
        if (!shade_layers(r, variant, area, list->samples + first, count)) return false;
        for (size_t i = 0; i < (size_t)count; i++)
            samples_add(r->sampler.type, r->refiner->shaded + i * layer, r->refiner->sums, pixels);
    }
    return true;
}

bool refine_blocks(Renderer *r, Rect run, const uint8_t *centres) {
    const SamplePlan *s = &r->sampler;
    float *sums = r->refiner->sums;
    const size_t width = (size_t)run.width;
    const SampleList list = grid_part(s->grid, PART_CORNERS | PART_REST);
    memset(sums, 0, width * (size_t)run.height * 4 * sizeof *sums);
    if (!add_layers(r, VARIANT_PLAIN, run, &list)) return false;
    for (int y = 0; y < run.height; y++, sums += 4 * width) {
        if (s->grid % 2) samples_add(s->type, centres, sums, width);
        samples_store(s->type, sums, 1 / (float)s->draws, strip_pixel(r, run.x, run.y + y), width);
        centres += (size_t)r->scene->size.width * sample_size(r);
    }
    return true;
}

/* ---- Listed pixels ---- */

static Rect packed_area(int count) {
    const int quads = MAX(1, (count + 3) / 4), across = MIN(quads, LAYER_WIDTH / 2);
    return (Rect){0, 0, 2 * across, 2 * ((quads + across - 1) / across)};
}

static size_t packed_index(Rect area, int item) {
    const int quad = item / 4, x = 2 * quad % LAYER_WIDTH + (item & 1),
              y = 2 * (2 * quad / LAYER_WIDTH) + (item >> 1 & 1);
    return (size_t)y * (size_t)area.width + (size_t)x;
}

/* Uploads the items' coordinates. Spare places repeat the last, so that they cost no more. */
static Rect pack_items(Renderer *r) {
    const Refiner *f = r->refiner;
    const Rect area = packed_area(f->item_count);
    for (int i = 0; i < area.width * area.height; i++) {
        const Item item = f->items[MIN(i, f->item_count - 1)];
        float *place = f->places + 2 * packed_index(area, i);
        place[0] = (float)item.x + 0.5F;
        place[1] = (float)item.y + 0.5F;
    }
    r->gl->BindTexture(GL_TEXTURE_2D, f->places_texture);
    r->gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, area.width, area.height, GL_RG, GL_FLOAT,
                         f->places);
    return area;
}

static void load(const SamplePlan *s, const uint8_t *sample, float color[4]) {
    if (s->type == PIXELS_F32)
        memcpy(color, sample, 4 * sizeof *color);
    else
        for (int c = 0; c < 4; c++) color[c] = sample[c];
}

/* Whether two colours are more than `levels` apart, as the eye has it. */
static bool differ(const SamplePlan *s, const float a[4], const float b[4], float levels) {
    const float most = s->type == PIXELS_U8 ? levels : levels / 255;
    bool apart = false;
    for (int c = 0; c < 4; c++)
        apart |= fabsf(s->linear ? sqrtf(a[c]) - sqrtf(b[c]) : a[c] - b[c]) > most;
    return apart;
}

static bool is_inside(const Renderer *r, Item item) {
    return item.x < r->scene->size.width && item.y < r->scene->size.height;
}

/* `sum` holds `count` samples, not counting the centre. */
static void finish_item(Renderer *r, Item item, const float sum[4], int count, bool with_centre) {
    if (!is_inside(r, item)) return;
    const SamplePlan *s = &r->sampler;
    uint8_t *pixel = strip_pixel(r, item.x, item.y);
    float centre[4], mean[4];
    load(s, pixel, centre);
    for (int c = 0; c < 4; c++)
        mean[c] = (sum[c] + (with_centre ? centre[c] : 0)) / (float)(count + with_centre);
    if (item.audit && differ(s, mean, centre, AUDIT_MOVE))
        *block_is_full(r->refiner, item.x, item.y) = true;
    samples_store(s->type, mean, 1, pixel, 1);
}

/* Sums the item's corners, and returns whether both diagonals run straight through the centre. */
static bool corners_agree(const Renderer *r, Rect area, int index, float sum[4]) {
    const SamplePlan *s = &r->sampler;
    const Item item = r->refiner->items[index];
    const size_t layer = (size_t)area.width * (size_t)area.height, at = packed_index(area, index);
    float corners[CORNERS][4], rising[4], falling[4], centre[4];
    for (size_t k = 0; k < CORNERS; k++)
        load(s, r->refiner->shaded + (k * layer + at) * sample_size(r), corners[k]);
    for (int c = 0; c < 4; c++) {
        rising[c] = (corners[0][c] + corners[3][c]) / 2;
        falling[c] = (corners[1][c] + corners[2][c]) / 2;
        sum[c] = 2 * (rising[c] + falling[c]);
    }
    if (s->grid == 2 || !is_inside(r, item)) return true;
    load(s, strip_pixel(r, item.x, item.y), centre);
    return !differ(s, rising, centre, SETTLED_BEND) && !differ(s, falling, centre, SETTLED_BEND);
}

/* Finishes the items that their corners settle. The rest stay listed, with their sums so far. */
static void settle_items(Renderer *r, Rect area) {
    Refiner *f = r->refiner;
    const int group = r->sampler.in_quads ? 4 : 1;
    int kept = 0;
    for (int first = 0; first < f->item_count; first += group) {
        float(*sums)[4] = f->corner_sums + kept;
        bool settled = true;
        for (int k = 0; k < group; k++) settled &= corners_agree(r, area, first + k, sums[k]);
        for (int k = 0; k < group; k++) {
            if (settled)
                finish_item(r, f->items[first + k], sums[k], CORNERS, r->sampler.grid > 2);
            else
                f->items[kept++] = f->items[first + k];
        }
    }
    f->item_count = kept;
}

bool refine_items(Renderer *r) {
    Refiner *f = r->refiner;
    const SamplePlan *s = &r->sampler;
    if (!f->item_count) return true;
    Rect area = pack_items(r);
    if (!shade_layers(r, VARIANT_PACKED, area, grid_part(s->grid, PART_CORNERS).samples, CORNERS))
        return false;
    settle_items(r, area);
    if (!f->item_count) return true;

    const SampleList rest = grid_part(s->grid, PART_REST);
    area = pack_items(r);
    memset(f->sums, 0, (size_t)area.width * (size_t)area.height * 4 * sizeof *f->sums);
    if (!add_layers(r, VARIANT_PACKED, area, &rest)) return false;
    for (int i = 0; i < f->item_count; i++) {
        float *sum = f->sums + 4 * packed_index(area, i);
        for (int c = 0; c < 4; c++) sum[c] += f->corner_sums[i][c];
        finish_item(r, f->items[i], sum, CORNERS + rest.count, s->grid % 2);
    }
    f->item_count = 0;
    return true;
}
