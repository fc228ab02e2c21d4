#include "stock/surfaces.h"

#include <math.h>

typedef struct {
    Sketch sketch;
    uint32_t seed, draws;
} Pen;

static float between(Pen *pen, float low, float high) {
    return low + (high - low) * chance(pen->seed, pen->draws++);
}

static void put(const Pen *pen, int x, int y, float light, float tint) {
    *field_at(pen->sketch.light, x, y) = light;
    *field_at(pen->sketch.tint, x, y) = tint;
}

/* Where a wandering noise crosses zero. */
static void draw_cracks(Arena *arena, const Pen *pen) {
    const Field light = pen->sketch.light;
    const Grain wander = {.stretch = 2, .octaves = {0, 0, 0, 2, 4, 7, 14, 30, 20}};
    const Field noise =
        field_of_grain(arena, (Size){light.width, light.height}, &wander, ~pen->seed);
    field_standardise(noise);
    for (int i = 0; i < light.width * light.height; i++)
        light.at[i] = MIN(fabsf(noise.at[i]), 0.15F);
}

/* Splits a wall until its stones are small enough. Each is lit from the top left. */
static void draw_tiles(Pen *pen, int left, int top, int width, int height) {
    if ((float)MAX(width, height) > between(pen, 0.17F, 0.42F) * (float)pen->sketch.light.width) {
        const int cut = (int)(between(pen, 0.3F, 0.7F) * (float)MAX(width, height));
        const int across = width > height ? cut : 0, down = cut - across;
        draw_tiles(pen, left, top, across ? across : width, down ? down : height);
        draw_tiles(pen, left + across, top + down, width - across, height - down);
        return;
    }
    const float shade = between(pen, -0.6F, 0.6F), tint = between(pen, 0, 1);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            const int lit = MIN(x, y), dark = MIN(width - 1 - x, height - 1 - y);
            if (MIN(lit, dark) < 3)
                put(pen, left + x, top + y, -0.4F, -1);
            else
                put(pen, left + x, top + y, dark < 6 ? -2.5F : lit < 5 ? 1 : shade, tint);
        }
}

static void draw_pebble(Pen *pen, int x, int y, float radius) {
    const float squash = between(pen, 0.8F, 1.25F), shear = between(pen, -0.35F, 0.35F);
    const float height = sqrtf(radius) * between(pen, 0.7F, 1.3F), tint = between(pen, -1, 1);
    const int reach = (int)(1.6F * radius);
    for (int down = -reach; down <= reach; down++)
        for (int across = -reach; across <= reach; across++) {
            const float u = ((float)across + shear * (float)down) * squash,
                        v = (float)down / squash;
            const float inside = 1 - (u * u + v * v) / (radius * radius);
            if (inside <= 0) continue;
            const float light = height * sqrtf(inside);
            if (light > *field_at(pen->sketch.light, x + across, y + down))
                put(pen, x + across, y + down, light, tint);
        }
}

static bool has_room(Field light, int x, int y, int reach) {
    for (int i = 0; i < 9; i++)
        if (*field_at(light, x + (i % 3 - 1) * reach, y + (i / 3 - 1) * reach) > 0) return false;
    return true;
}

/* The large ones first, and ever smaller ones in the gaps. */
static void draw_pebbles(Pen *pen) {
    const float side = (float)pen->sketch.light.width;
    for (int i = 0; i < 6000; i++) {
        const float radius = 0.3F * side / sqrtf(8 + (float)i / 8);
        const int x = (int)between(pen, 0, side), y = (int)between(pen, 0, side);
        if (has_room(pen->sketch.light, x, y, (int)(radius / 2))) draw_pebble(pen, x, y, radius);
    }
}

/* Straws across and down by turns, each with a shadow beside it. */
static void draw_weave(Pen *pen) {
    const int side = pen->sketch.light.width;
    for (int straw = 0; straw < 260; straw++) {
        const float place = between(pen, 0, (float)side), sway = between(pen, 0, 9),
                    phase = between(pen, 0, 7), tint = between(pen, -1, 1);
        const float shade = between(pen, 0.6F, 1) * (0.5F + (float)straw / 520);
        for (int along = 0; along < side; along++) {
            const int middle = (int)floor(place + sway * sin(2 * M_PI * along / side + phase));
            for (int out = 0; out < 4; out++)
                put(pen, straw & 1 ? along : middle + out, straw & 1 ? middle + out : along,
                    out == 3   ? 0.1F
                    : out == 1 ? shade
                               : 0.8F * shade,
                    tint);
        }
    }
}

/* A few bright and many faint. */
static void draw_stars(Pen *pen) {
    const float side = (float)pen->sketch.light.width;
    for (int i = 0; i < 5000; i++) {
        const float radius = 0.8F + 16 / sqrtf(1 + (float)i), light = between(pen, 0.3F, 1),
                    tint = between(pen, -1, 1);
        const int x = (int)between(pen, 0, side), y = (int)between(pen, 0, side),
                  reach = (int)(4 * radius);
        for (int down = -reach; down <= reach; down++)
            for (int across = -reach; across <= reach; across++) {
                const float near =
                    1 / (1 + (float)(across * across + down * down) / radius / radius);
                *field_at(pen->sketch.light, x + across, y + down) += light * near * near;
                *field_at(pen->sketch.tint, x + across, y + down) += tint * near * near;
            }
    }
}

void sketch_surface(Arena *arena, Look look, Sketch sketch, uint32_t seed) {
    Pen pen = {sketch, seed, 0};
    if (look == LOOK_CRACKS) draw_cracks(arena, &pen);
    if (look == LOOK_TILES) draw_tiles(&pen, 0, 0, sketch.light.width, sketch.light.height);
    if (look == LOOK_PEBBLES) draw_pebbles(&pen);
    if (look == LOOK_WEAVE) draw_weave(&pen);
    if (look == LOOK_STARS) draw_stars(&pen);
}
