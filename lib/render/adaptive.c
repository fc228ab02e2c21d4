#include "render/adaptive.h"

#include "render/edges.h"
#include "render/refine.h"
#include "render/sums.h"
#include "render/tiles.h"

/* The row that the search for edges needs beyond a strip, and one to complete quads. */
enum { APRON = 2 };

struct Adaptive {
    Studio *studio;
    Strip strip;
    uint8_t *centres;     /* of the strip and its apron */
    uint8_t *as_bytes;    /* the same, if they are floats */
    const uint8_t *bytes; /* the strip's first row of centres, as the search for edges wants it */
    int workers;
    Refiner refiners[];
};

Adaptive *adaptive_open(Studio *studio, int rows) {
    Log *log = studio->log;
    const int workers = pool_workers(studio->device->pool);
    Adaptive *a = allocate(log, 1, sizeof *a + (size_t)workers * sizeof *a->refiners);
    if (!a) return NULL;
    const size_t width = (size_t)studio->scene->size.width;
    const size_t padded = width * (size_t)(rows + 2 * APRON);
    a->studio = studio;
    a->strip.full = allocate(log, (width / BLOCK + 1) * (size_t)(rows / BLOCK), sizeof(bool));
    a->centres = allocate(log, padded, pixel_size(studio->plan.type));
    if (studio->plan.type == PIXELS_F32) a->as_bytes = allocate(log, padded, 4);
    for (; a->workers < workers; a->workers++)
        refiner_open(&a->refiners[a->workers], studio, &a->strip, a->workers);
    if (may_continue(log)) return a;
    adaptive_close(a);
    return NULL;
}

void adaptive_close(Adaptive *a) {
    if (!a) return;
    for (int i = 0; i < a->workers; i++) refiner_close(&a->refiners[i]);
    free(a->strip.full);
    free(a->centres);
    free(a->as_bytes);
    free(a);
}

/* Lists the marked pixels quad by quad, so that neighbours share SIMD lanes and leave loops
 * together. */
static void list_pixels(Refiner *f, Rect block, uint8_t marks[BLOCK][BLOCK]) {
    const bool in_quads = f->studio->plan.in_quads;
    for (int y = 0; y < block.height; y += 2)
        for (int run = 0; run < block.width; run += 8) {
            uint64_t lower, upper;
            memcpy(&lower, &marks[y][run], 8);
            memcpy(&upper, &marks[y + 1][run], 8);
            for (int k = 0; (lower | upper) && k < 16; k++) {
                const int x = run + k / 4 * 2, dx = k & 1, dy = k >> 1 & 1;
                const uint8_t mark = in_quads ? marks[y][x] : marks[y + dy][x + dx];
                if (!mark) continue;
                f->audited[f->count] = mark == MARK_AUDIT;
                f->pixels[f->count++] =
                    (Pixel){(uint16_t)(block.x + x + dx), (uint16_t)(block.y + y + dy)};
            }
        }
}

static Rect block_at(Rect area, int x, int y) {
    return (Rect){x, y, MIN(BLOCK, area.x + area.width - x), MIN(BLOCK, area.y + area.height - y)};
}

/* Refines one block's listed pixels, and then what they lead to. */
static bool follow_leads(Refiner *f, Rect block, uint8_t marks[BLOCK][BLOCK]) {
    Leads leads;
    uint8_t fresh[BLOCK][BLOCK];
    leads_start(f->leads = &leads, block, marks);
    bool going;
    while ((going = refine_listed(f)) && !*block_is_full(f->strip, block.x, block.y) &&
           next_round(&leads, fresh))
        list_pixels(f, block, fresh);
    f->leads = NULL;
    return going;
}

static bool refine_marked(const Adaptive *a, Refiner *f, Rect area) {
    const Studio *studio = a->studio;
    const Rect strip = a->strip.rect;
    uint8_t marks[BLOCK][BLOCK];
    f->count = 0;
    for (int y = area.y; y < area.y + area.height; y += BLOCK)
        for (int x = area.x; x < area.x + area.width; x += BLOCK) {
            const Rect block = block_at(area, x, y);
            const uint8_t *row = a->bytes + (ptrdiff_t)(y - strip.y) * strip.width * 4;
            const bool sparse =
                mark_block(row, studio->scene->size, block, studio->plan.in_quads, marks);
            *block_is_full(&a->strip, x, y) = !sparse;
            if (sparse) list_pixels(f, block, marks);
            if (sparse && studio->device->follows_leads && !follow_leads(f, block, marks))
                return false;
            if (f->count > studio->device->batch - BLOCK * BLOCK && !refine_listed(f)) return false;
        }
    return refine_listed(f);
}

static bool refine_full_blocks(const Adaptive *a, Refiner *f, Rect area) {
    const int longest = a->studio->plan.fused ? area.width : a->studio->device->batch / BLOCK;
    for (int y = area.y; y < area.y + area.height; y += BLOCK)
        for (int x = area.x; x < area.x + area.width; x += BLOCK) {
            if (!*block_is_full(&a->strip, x, y)) continue;
            Rect run = block_at(area, x, y);
            while (x + BLOCK < area.x + area.width && run.width < longest &&
                   *block_is_full(&a->strip, x + BLOCK, y)) {
                x += BLOCK;
                run.width += block_at(area, x, y).width;
            }
            if (!refine_blocks(f, run)) return false;
        }
    return true;
}

static void refine_area(void *context, Rect area, int worker) {
    Adaptive *a = context;
    const size_t size = pixel_size(a->studio->plan.type);
    for (int y = area.y; y < area.y + area.height; y++) {
        const size_t at =
            ((size_t)(y - a->strip.rect.y) * (size_t)a->strip.rect.width + (size_t)area.x) * size;
        memcpy(a->strip.samples + at, a->strip.centres + at, (size_t)area.width * size);
    }
    if (refine_marked(a, &a->refiners[worker], area))
        refine_full_blocks(a, &a->refiners[worker], area);
}

bool shade_adaptively(Adaptive *a, Rect strip, uint8_t *samples) {
    Studio *studio = a->studio;
    const SamplePlan *plan = &studio->plan;
    const int below = MIN(APRON, strip.y),
              above = MIN(APRON, studio->scene->size.height - strip.y - strip.height);
    const Rect padded = {0, strip.y - below, strip.width, strip.height + below + above};
    const size_t width = (size_t)strip.width, before = (size_t)below * width;
    studio->samples_taken += (long long)padded.width * padded.height;
    if (!shade_tiles(studio, padded, COVER_CENTRES, (SampleRows){a->centres, strip.width},
                     plan->type))
        return false;

    enter_stage(&studio->watch, STAGE_REFINING);
    if (a->as_bytes)
        samples_to_bytes(plan, (const float *)a->centres, a->as_bytes,
                         width * (size_t)padded.height);
    a->bytes = (a->as_bytes ? a->as_bytes : a->centres) + before * 4;
    a->strip.rect = strip;
    a->strip.samples = samples;
    a->strip.centres = a->centres + before * pixel_size(plan->type);
    /* Workers take a block each. A driver is better off with long lists. */
    const int side = studio->device->pool ? BLOCK : 0;
    return each_tile(studio, strip, (Size){side, side}, refine_area, a);
}
