#include "render/repeats.h"

#include "render/plan.h"

/* A 4K frame of 16 bits fits. */
enum { MOST_KEPT_BYTES = 64 << 20 };

typedef struct Reading {
    double *numbers;
    Revision *images;
    Revision revision;
} Reading;

Repeats repeats_start(Arena *arena, const Scene *scene, Passes passes, const SamplePlan *plan) {
    const Repeats r = {.images = NEW_ARRAY(arena, Revision, image_count(scene)),
                       .readings = NEW_ARRAY(arena, Reading, passes.count)};
    for (int i = 0; i < passes.count; i++) {
        const Pass *pass = passes.at[i];
        r.readings[i].numbers = NEW_ARRAY(
            arena, double, (size_t)numbers_of(pass) * (size_t)moments_of(scene, plan, pass));
        r.readings[i].images = NEW_ARRAY(arena, Revision, pass->bindings.count);
    }
    return r;
}

void note_new_content(Repeats *r, ImageId image) { r->images[image] = ++r->latest; }

Revision revision_of_inputs(Repeats *r, const Pass *pass, const PassInputs *inputs) {
    Reading *last = &r->readings[inputs->pass];
    const size_t size =
        (size_t)inputs->moments * (size_t)inputs->numbers_a_moment * sizeof *inputs->numbers;
    bool is_new = !last->revision || memcmp(last->numbers, inputs->numbers, size) != 0;
    memcpy(last->numbers, inputs->numbers, size);
    for (int i = 0; i < pass->bindings.count; i++) {
        const Revision image = inputs->images[i] == NO_IMAGE ? 0 : r->images[inputs->images[i]];
        is_new |= image != last->images[i];
        last->images[i] = image;
    }
    if (is_new) last->revision = ++r->latest;
    return last->revision;
}

static void copy_rows(const Picture *to, int to_row, const Picture *from, int from_row, int count) {
    for (int y = 0; y < count; y++)
        memcpy(picture_row(to, to_row + y), picture_row(from, from_row + y),
               (size_t)to->width * pixel_size(to->type));
}

bool recall_band(KeptFrame *kept, Revision reading, const Picture *band, int first_row) {
    if (reading != kept->reading || band->type != kept->picture.type) {
        free(kept->memory);
        *kept = (KeptFrame){.picture.type = band->type, .reading = reading};
    }
    if (first_row + band->height > kept->rows_kept) return false;
    copy_rows(band, 0, &kept->picture, first_row, band->height);
    return true;
}

bool offer_band(Log *log, KeptFrame *kept, Size frame, const Picture *band, int first_row) {
    const size_t size = (size_t)frame.width * (size_t)frame.height * pixel_size(band->type);
    if (size > MOST_KEPT_BYTES) return true;
    kept->draws += first_row == 0;
    if (kept->draws < 2 || first_row != kept->rows_kept) return true;
    if (!kept->memory) kept->memory = allocate(log, size, 1);
    if (!kept->memory) return false;
    kept->picture = picture_bottom_up(kept->memory, frame.width, frame.height, band->type);
    copy_rows(&kept->picture, first_row, band, 0, band->height);
    kept->rows_kept += band->height;
    return true;
}
