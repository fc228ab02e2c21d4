#include "render/refine.h"

#include "render/sums.h"

#include <math.h>

/* In 8-bit levels, in any channel. */
#define SETTLED_BEND 4.5F
#define AUDIT_MOVE 8.5F
#define SURPRISE 16.5F

enum { CORNERS = 4 };

void refiner_open(Refiner *f, Studio *studio, const Strip *strip, int worker) {
    const size_t room = (size_t)studio->device->batch;
    Log *log = studio->log;
    *f = (Refiner){.studio = studio,
                   .strip = strip,
                   .worker = worker,
                   .pixels = allocate(log, room, sizeof *f->pixels),
                   .audited = allocate(log, room, sizeof *f->audited),
                   .layers = allocate(log, room * MOST_LAYERS, pixel_size(studio->plan.type)),
                   .sums = allocate(log, room, sizeof *f->sums),
                   .corner_sums = allocate(log, room, sizeof *f->corner_sums)};
}

void refiner_close(Refiner *f) {
    void *const parts[] = {f->pixels, f->audited, f->layers, f->sums, f->corner_sums};
    for (int i = 0; i < COUNT(parts); i++) free(parts[i]);
}

typedef struct {
    int samples[LARGEST_GRID * LARGEST_GRID], count;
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

static size_t strip_offset(const Refiner *f, int x, int y) {
    const Rect strip = f->strip->rect;
    return ((size_t)(y - strip.y) * (size_t)strip.width + (size_t)x) *
           pixel_size(f->studio->plan.type);
}

static bool shade_layers(Refiner *f, SampleBatch batch, const int *samples, int count) {
    Device *device = f->studio->device;
    batch.samples = samples;
    batch.sample_count = count;
    f->studio->samples_taken += (long long)batch.pixel_count * count;
    return device->call->shade_batch(device, f->worker, &batch, f->layers);
}

/* Sets the sums to those of the listed samples. */
static bool sum_layers(Refiner *f, SampleBatch batch, const SampleList *list) {
    const PixelType type = f->studio->plan.type;
    const size_t pixels = (size_t)batch.pixel_count;
    memset(f->sums, 0, pixels * sizeof *f->sums);
    for (int first = 0; first < list->count; first += MOST_LAYERS) {
        const int count = MIN(MOST_LAYERS, list->count - first);
        if (!shade_layers(f, batch, list->samples + first, count)) return false;
        for (size_t i = 0; i < (size_t)count; i++)
            samples_add(type, f->layers + i * pixels * pixel_size(type), (float *)f->sums, pixels);
    }
    return true;
}

bool refine_blocks(Refiner *f, Rect run) {
    const SamplePlan *s = &f->studio->plan;
    const Strip *strip = f->strip;
    if (s->fused) {
        Device *device = f->studio->device;
        const SampleRows to = {strip->samples + strip_offset(f, run.x, run.y), strip->rect.width};
        f->studio->samples_taken += (long long)run.width * run.height * s->draws;
        return device->call->shade_rect(device, f->worker, run, COVER_GRID, to);
    }
    const SampleList list = grid_part(s->grid, PART_CORNERS | PART_REST);
    if (!sum_layers(f, (SampleBatch){.area = run, .pixel_count = run.width * run.height}, &list))
        return false;
    for (int y = 0; y < run.height; y++) {
        const size_t at = strip_offset(f, run.x, run.y + y), width = (size_t)run.width;
        float *sums = (float *)&f->sums[y * run.width];
        if (s->grid % 2) samples_add(s->type, strip->centres + at, sums, width);
        samples_store(s->type, sums, 1 / (float)s->draws, strip->samples + at, width);
    }
    return true;
}

/* ---- Listed pixels ---- */

static inline Color load(const SamplePlan *s, const uint8_t *sample) {
    return s->type == PIXELS_F32 ? color_of_floats(sample) : color_of_bytes(sample);
}

static inline void store(const SamplePlan *s, Color color, uint8_t *sample) {
    const ColorBits levels = __builtin_convertvector(color + BYTE_ROUNDING, ColorBits);
    if (s->type == PIXELS_F32) memcpy(sample, &color, sizeof color);
    for (int c = 0; c < 4 && s->type == PIXELS_U8; c++) sample[c] = (uint8_t)levels[c];
}

/* Whether two colours are more than `levels` apart, as the eye has it. */
static inline bool differ(const SamplePlan *s, Color a, Color b, float levels) {
    const float most = s->type == PIXELS_U8 ? levels : levels / 255;
    for (int c = 0; s->linear && c < 4; c++) {
        a[c] = sqrtf(a[c]);
        b[c] = sqrtf(b[c]);
    }
    const ColorBits apart = (a - b > most) | (b - a > most);
    return apart[0] | apart[1] | apart[2] | apart[3];
}

/* NULL for a pixel beyond the frame, which is listed only to complete its quad. */
static inline uint8_t *sample_of(const Refiner *f, int index) {
    const Pixel pixel = f->pixels[index];
    const Size frame = f->studio->scene->size;
    if (pixel.x >= frame.width || pixel.y >= frame.height) return NULL;
    return f->strip->samples + strip_offset(f, pixel.x, pixel.y);
}

/* `sum` holds `count` samples, not counting the centre. */
static inline void finish_pixel(Refiner *f, int index, Color sum, int count, bool with_centre) {
    const SamplePlan *s = &f->studio->plan;
    uint8_t *sample = sample_of(f, index);
    if (!sample) return;
    const Color centre = load(s, sample);
    const Color mean = (with_centre ? sum + centre : sum) / (float)(count + with_centre);
    if (f->audited[index] && differ(s, mean, centre, AUDIT_MOVE))
        *block_is_full(f->strip, f->pixels[index].x, f->pixels[index].y) = true;
    store(s, mean, sample);
}

static inline Color corner_of(const Refiner *f, int index, int corner) {
    const SamplePlan *s = &f->studio->plan;
    return load(s, f->layers + (size_t)(corner * f->count + index) * pixel_size(s->type));
}

/* Sums the pixel's corners, and returns whether both diagonals run straight through the centre. */
static inline bool corners_agree(const Refiner *f, int index, Color *sum) {
    const SamplePlan *s = &f->studio->plan;
    Color corners[CORNERS];
    for (int k = 0; k < CORNERS; k++) corners[k] = corner_of(f, index, k);
    const Color rising = (corners[0] + corners[3]) / 2, falling = (corners[1] + corners[2]) / 2;
    *sum = 2 * (rising + falling);
    const uint8_t *sample = sample_of(f, index);
    if (s->grid == 2 || !sample) return true;
    const Color centre = load(s, sample);
    return !differ(s, rising, centre, SETTLED_BEND) && !differ(s, falling, centre, SETTLED_BEND);
}

/* Whether a sample lies far outside the range of the 2x2 centres from this bottom left one. */
static bool is_surprise(const Refiner *f, Color sample, int x, int y) {
    const SamplePlan *s = &f->studio->plan;
    Color low = load(s, f->strip->centres + strip_offset(f, x, y)), high = low;
    for (int k = 1; k < CORNERS; k++) {
        const Color centre = load(s, f->strip->centres + strip_offset(f, x + k % 2, y + k / 2));
        for (int c = 0; c < 4; c++) {
            low[c] = MIN(low[c], centre[c]);
            high[c] = MAX(high[c], centre[c]);
        }
    }
    Color nearest = sample;
    for (int c = 0; c < 4; c++) nearest[c] = CLAMP(sample[c], low[c], high[c]);
    return differ(s, sample, nearest, SURPRISE);
}

static void find_leads(const Refiner *f, int index) {
    for (int k = 0; k < CORNERS; k++) {
        const int x = f->pixels[index].x + k % 2 - 1, y = f->pixels[index].y + k / 2 - 1;
        if (leads_on(f->leads, x, y) && is_surprise(f, corner_of(f, index, k), x, y))
            add_lead(f->leads, x, y);
    }
}

/* Finishes the pixels that their corners settle. The rest stay listed, with their sums so far. */
FOR_EACH_CPU static void settle_pixels(Refiner *f) {
    const SamplePlan *s = &f->studio->plan;
    const int group = s->in_quads ? 4 : 1;
    int kept = 0;
    for (int first = 0; first < f->count; first += group) {
        Color *sums = f->corner_sums + kept;
        bool settled = true;
        for (int k = 0; k < group; k++) settled &= corners_agree(f, first + k, &sums[k]);
        for (int k = 0; k < group; k++) {
            if (settled) {
                finish_pixel(f, first + k, sums[k], CORNERS, s->grid > 2);
            } else {
                if (f->leads) find_leads(f, first + k);
                f->pixels[kept] = f->pixels[first + k];
                f->audited[kept++] = f->audited[first + k];
            }
        }
    }
    f->count = kept;
}

static SampleBatch listed(const Refiner *f) {
    return (SampleBatch){.pixels = f->pixels, .pixel_count = f->count};
}

bool refine_listed(Refiner *f) {
    const int grid = f->studio->plan.grid;
    if (!f->count) return true;
    if (!shade_layers(f, listed(f), grid_part(grid, PART_CORNERS).samples, CORNERS)) return false;
    settle_pixels(f);
    if (!f->count) return true;

    const SampleList rest = grid_part(grid, PART_REST);
    if (!sum_layers(f, listed(f), &rest)) return false;
    for (int i = 0; i < f->count; i++)
        finish_pixel(f, i, f->sums[i] + f->corner_sums[i], CORNERS + rest.count, grid % 2);
    f->count = 0;
    return true;
}
