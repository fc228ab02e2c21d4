#include "inspect/seam.h"

#include <math.h>

/* Frame 0 is remembered by a grid of its pixels, so that a poster costs no more than a preview. */
enum { GRID = 256 };
/* Rounding in time moves a few edge pixels of a true loop, which stays well above this. */
#define LEAST_PSNR 35.0

struct Seam {
    Log *log;
    const Scene *scene;
    PixelType type;
    int pitch;
    bool saw_first, saw_last;
    float first[GRID][GRID][4];
    double squares, count;
};

Seam *seam_watch(Arena *arena, const Scene *scene, PixelType type) {
    if (!scene->settings.loop || is_given(scene->settings.time)) return NULL;
    Seam *seam = NEW(arena, Seam);
    seam->log = arena->log;
    seam->scene = scene;
    seam->type = type;
    seam->pitch = (MAX(scene->size.width, scene->size.height) + GRID - 1) / GRID;
    return seam;
}

static void visit_grid(Seam *seam, const Picture *rows, int first_row, bool remember) {
    for (int y = first_row; y < first_row + rows->height; y++) {
        const uint8_t *row = picture_row(rows, y - first_row);
        for (int x = 0; y % seam->pitch == 0 && x < rows->width; x += seam->pitch)
            for (int c = 0; c < 4; c++) {
                const float value = rows->type == PIXELS_U8 ? (float)row[4 * x + c] / 255
                                                            : ((const float *)row)[4 * x + c];
                float *first = &seam->first[y / seam->pitch][x / seam->pitch][c];
                if (remember) *first = value;
                seam->squares += (double)((value - *first) * (value - *first));
                seam->count += !remember;
            }
    }
}

void seam_keep(Seam *seam, int64_t frame, const Picture *rows, int first_row) {
    if (!seam) return;
    seam->saw_first |= frame == 0;
    seam->saw_last |= frame == seam->scene->frames - 1;
    if (frame == 0) visit_grid(seam, rows, first_row, true);
}

bool seam_check(Seam *seam, Renderer *renderer) {
    if (!seam || !seam->saw_first || !seam->saw_last) return true;
    const Scene *scene = seam->scene;
    const int step = renderer_band_rows(renderer);
    uint8_t *memory =
        allocate(seam->log, (size_t)scene->size.width * (size_t)step, pixel_size(seam->type));
    bool ok = memory && renderer_seek(renderer, scene->frames, scene_time(scene, scene->frames));
    for (int y = 0; ok && y < scene->size.height; y += step) {
        const Picture rows = picture_bottom_up(memory, scene->size.width,
                                               MIN(step, scene->size.height - y), seam->type);
        const int first_row = scene->size.height - y - rows.height;
        ok = renderer_draw(renderer, &rows, first_row) && renderer_collect(renderer);
        if (ok) visit_grid(seam, &rows, first_row, false);
    }
    free(memory);
    const double psnr =
        ok && seam->squares > 0 ? 10 * log10(seam->count / seam->squares) : LEAST_PSNR;
    if (psnr < LEAST_PSNR)
        warn(seam->log, SV_SHADER,
             "the loop has a seam: the frame after the last is unlike frame 0 (%.1f dB). Give "
             "--loop the shader's whole period, or use --duration",
             psnr);
    return ok;
}
