#include "compare/seam.h"

#include <math.h>

/* One end is remembered by a grid of its pixels, so that a poster costs no more than a preview. */
enum { GRID = 256 };
/* Rounding in time moves a few edge pixels of a true loop, which stays well above this. */
#define LEAST_PSNR 35.0

struct Seam {
    Log *log;
    const Scene *scene;
    PixelType type;
    int pitch;
    bool saw_first;
    float kept[GRID][GRID][4];
    double squares, count;
};

Seam *seam_watch(Arena *arena, const Scene *scene, PixelType type) {
    const Settings *settings = &scene->settings;
    if (!settings->loop || settings->crossfade.num || is_given(settings->time)) return NULL;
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
                float *kept = &seam->kept[y / seam->pitch][x / seam->pitch][c];
                if (remember) *kept = value;
                seam->squares += (double)((value - *kept) * (value - *kept));
                seam->count += !remember;
            }
    }
}

void seam_keep(Seam *seam, int64_t frame, const Picture *rows, int first_row) {
    if (!seam) return;
    seam->saw_first |= frame == 0;
    if (frame == 0) visit_grid(seam, rows, first_row, true);
}

static bool visit_frame(Seam *seam, Renderer *renderer, int64_t frame, bool remember) {
    const Scene *scene = seam->scene;
    const int step = renderer_band_rows(renderer);
    uint8_t *memory =
        allocate(seam->log, (size_t)scene->size.width * (size_t)step, pixel_size(seam->type));
    bool ok = memory && renderer_seek(renderer, frame, scene_time(scene, frame));
    for (int y = 0; ok && y < scene->size.height; y += step) {
        const Picture rows = picture_bottom_up(memory, scene->size.width,
                                               MIN(step, scene->size.height - y), seam->type);
        const int first_row = scene->size.height - y - rows.height;
        ok = renderer_draw(renderer, &rows, first_row) && renderer_collect(renderer);
        if (ok) visit_grid(seam, &rows, first_row, remember);
    }
    free(memory);
    return ok;
}

bool seam_check(Seam *seam, Renderer *renderer) {
    if (!seam) return true;
    /* In this order, buffers that have reached the last frame run on, and not again. */
    const bool ok = visit_frame(seam, renderer, seam->scene->frames, !seam->saw_first) &&
                    (seam->saw_first || visit_frame(seam, renderer, 0, false));
    const double psnr =
        ok && seam->squares > 0 ? 10 * log10(seam->count / seam->squares) : LEAST_PSNR;
    if (psnr < LEAST_PSNR)
        warn(seam->log, SV_SHADER,
             "the loop has a seam: the frame after the last is unlike frame 0 (%.1f dB). Give "
             "--loop the shader's whole period, or use --duration",
             psnr);
    return ok;
}
