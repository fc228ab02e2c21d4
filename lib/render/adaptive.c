/* Adaptive sampling: shade each pixel's centre, then the rest of the grid only where it matters.
 * Every choice is local to a block at fixed coordinates, so bands and tiles change nothing. */
#include "render/refiner.h"
#include "render/sums.h"

void refiner_free(Refiner *f) {
    if (!f) return;
    void *const parts[] = {f->places, f->shaded,  f->sums,  f->corner_sums,
                           f->items,  f->centres, f->bytes, f->full};
    for (int i = 0; i < COUNT(parts); i++) free(parts[i]);
    free(f);
}

static bool make_refiner(Renderer *r) {
    const Gl *gl = r->gl;
    Log *log = r->log;
    Refiner *f = r->refiner = allocate(log, 1, sizeof *f);
    if (!f) return false;
    const int rows = renderer_band_rows(r);
    f->blocks_across = (r->scene->size.width + BLOCK - 1) / BLOCK;
    f->places = allocate(log, LAYER_PIXELS, 2 * sizeof *f->places);
    f->shaded = allocate(log, (size_t)MOST_LAYERS * LAYER_PIXELS, pixel_size(r->sampler.type));
    f->sums = allocate(log, LAYER_PIXELS, 4 * sizeof *f->sums);
    f->corner_sums = allocate(log, LAYER_PIXELS, sizeof *f->corner_sums);
    f->items = allocate(log, LAYER_PIXELS, sizeof *f->items);
    f->full = allocate(log, (size_t)f->blocks_across * (size_t)(rows / BLOCK), sizeof *f->full);
    const size_t padded = (size_t)r->scene->size.width * (size_t)(rows + 2 * APRON);
    f->centres = allocate(log, padded, pixel_size(r->sampler.type));
    if (r->sampler.type == PIXELS_F32) f->bytes = allocate(log, padded, 4);
    gl->GenTextures(1, &f->places_texture);
    gl->BindTexture(GL_TEXTURE_2D, f->places_texture);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RG32F, LAYER_WIDTH, BLOCK, 0, GL_RG, GL_FLOAT, NULL);
    if (may_continue(log) &&
        surface_resize(r->device, &f->layers, GL_TEXTURE_2D, pixel_format(r->sampler.type),
                       LAYER_WIDTH, MOST_LAYERS * BLOCK))
        return true;
    refiner_free(f);
    r->refiner = NULL;
    return false;
}

/* Lists the marked pixels quad by quad, so that neighbours share SIMD lanes and leave loops
 * together. */
static void list_items(Refiner *f, Rect block, uint8_t marks[BLOCK][BLOCK], bool in_quads) {
    for (int y = 0; y < block.height; y += 2)
        for (int run = 0; run < block.width; run += 8) {
            uint64_t lower, upper;
            memcpy(&lower, &marks[y][run], 8);
            memcpy(&upper, &marks[y + 1][run], 8);
            for (int k = 0; (lower | upper) && k < 16; k++) {
                const int x = run + k / 4 * 2, dx = k & 1, dy = k >> 1 & 1;
                const uint8_t mark = in_quads ? marks[y][x] : marks[y + dy][x + dx];
                if (mark)
                    f->items[f->item_count++] =
                        (Item){(uint16_t)(block.x + x + dx), (uint16_t)(block.y + y + dy),
                               mark == MARK_AUDIT};
            }
        }
}

static Rect block_at(const Renderer *r, int x, int y) {
    return (Rect){x, y, MIN(BLOCK, r->scene->size.width - x),
                  MIN(BLOCK, r->scene->size.height - y)};
}

/* `bytes` holds the strip's centres, from its first row, and stays as it is meanwhile. */
static bool refine_marked(Renderer *r, Rect strip, const uint8_t *bytes) {
    Refiner *f = r->refiner;
    uint8_t marks[BLOCK][BLOCK];
    for (int y = strip.y; y < strip.y + strip.height; y += BLOCK)
        for (int x = 0; x < strip.width; x += BLOCK) {
            const Rect block = block_at(r, x, y);
            const uint8_t *row = bytes + (ptrdiff_t)(y - strip.y) * strip.width * 4;
            const bool sparse = mark_block(row, r->scene->size, block, r->sampler.in_quads, marks);
            *block_is_full(f, x, y) = !sparse;
            if (sparse) list_items(f, block, marks, r->sampler.in_quads);
            if (f->item_count > LAYER_PIXELS - BLOCK * BLOCK && !refine_items(r)) return false;
        }
    return refine_items(r);
}

static bool refine_run(Renderer *r, Rect run, const uint8_t *centres) {
    if (r->sampler.fused)
        return shade_region(r, run, true, (uintptr_t)strip_pixel(r, run.x, run.y));
    return refine_blocks(r, run, centres + (strip_pixel(r, run.x, run.y) - r->refiner->strip));
}

static bool refine_full_blocks(Renderer *r, Rect strip, const uint8_t *centres) {
    const int longest = r->sampler.fused ? strip.width : LAYER_WIDTH;
    for (int y = strip.y; y < strip.y + strip.height; y += BLOCK)
        for (int x = 0; x < strip.width; x += BLOCK) {
            if (!*block_is_full(r->refiner, x, y)) continue;
            Rect run = block_at(r, x, y);
            while (x + BLOCK < strip.width && run.width < longest &&
                   *block_is_full(r->refiner, x + BLOCK, y)) {
                x += BLOCK;
                run.width += block_at(r, x, y).width;
            }
            if (!refine_run(r, run, centres)) return false;
        }
    return true;
}

bool shade_adaptively(Renderer *r, Rect strip, uint8_t *samples) {
    if (!r->refiner && !make_refiner(r)) return false;
    Refiner *f = r->refiner;
    const size_t width = (size_t)strip.width, size = pixel_size(r->sampler.type);
    const int below = MIN(APRON, strip.y),
              above = MIN(APRON, r->scene->size.height - strip.y - strip.height);
    const Rect padded = {0, strip.y - below, strip.width, strip.height + below + above};
    if (!shade_region(r, padded, false, (uintptr_t)f->centres)) return false;

    enter_stage(r, STAGE_REFINING);
    const uint8_t *centres = f->centres + (size_t)below * width * size;
    if (f->bytes)
        samples_to_bytes(&r->sampler, (const float *)f->centres, f->bytes,
                         width * (size_t)padded.height);
    memcpy(samples, centres, width * (size_t)strip.height * size);
    f->strip = samples;
    f->first_row = strip.y;
    f->item_count = 0;
    return refine_marked(r, strip, f->bytes ? f->bytes + (size_t)below * width * 4 : centres) &&
           refine_full_blocks(r, strip, centres);
}
