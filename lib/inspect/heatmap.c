#include "inspect/heatmap.h"

#include <math.h>

/* Each is brighter than the last, so the order shows without colour vision too. */
const uint8_t heat_colors[HEAT_STOPS][3] = {
    {0, 0, 40}, {80, 20, 130}, {200, 50, 80}, {250, 150, 20}, {255, 255, 200}};

/* Enough to tell what is where. */
#define PICTURE_SHARE 0.15F

static void paint(uint8_t *to, const uint8_t *under, float heat) {
    const float at = heat * (HEAT_STOPS - 1);
    const int stop = MIN((int)at, HEAT_STOPS - 2);
    const float grey = (float)(under[0] + 2 * under[1] + under[2]) / 4;
    for (int c = 0; c < 3; c++) {
        const float low = heat_colors[stop][c], high = heat_colors[stop + 1][c];
        const float color = low + (high - low) * (at - (float)stop);
        to[c] = (uint8_t)lrintf(color + (grey - color) * PICTURE_SHARE);
    }
    to[3] = 255;
}

/* A few pixels, as on a silhouette, often cost many times the rest, and would leave those dark. So
 * the costliest hundredth share the last colour. */
static float top_of_scale(const float *heat, size_t count) {
    enum { BINS = 1024 };
    size_t bins[BINS + 1] = {0}, above = 0;
    float most = 0;
    for (size_t i = 0; i < count; i++) most = fmaxf(most, heat[i]);
    if (most == 0) return 1;
    for (size_t i = 0; i < count; i++) bins[(int)ceilf(heat[i] / most * BINS)]++;
    int bin = BINS;
    while (bin > 1 && (above += bins[bin]) <= count / 100) bin--;
    return most * (float)bin / BINS;
}

Heatmap draw_heatmap(Arena *arena, const Profile *profile) {
    const Picture *frame = &profile->picture;
    const Size size = {frame->width, frame->height};
    const size_t count = (size_t)size.width * (size_t)size.height;
    const uint8_t *under = picture_row(frame, size.height - 1);
    uint8_t *pixels = large_memory(arena, size, pixel_size(PIXELS_U8));
    const float most = top_of_scale(profile->heat, count);
    for (size_t i = 0; i < count; i++)
        paint(pixels + 4 * i, under + 4 * i, fminf(profile->heat[i] / most, 1));
    return (Heatmap){picture_bottom_up(pixels, size.width, size.height, PIXELS_U8), most};
}
