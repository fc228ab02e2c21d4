/* How far one picture is from another of its size. */
#pragma once

#include "base/arena.h"
#include "base/picture.h"

enum { PATCH_SIDE = 8 };

/* In dB, and infinite where there is no difference. */
typedef struct {
    double psnr, patch_psnr;
    int patch_x, patch_y; /* the worst patch's top left pixel, counted from the top left */
} Score;

/* The patch is tried at every position, so a speck scores the same wherever it lies. */
Score score_pictures(Arena *arena, const Picture *got, const Picture *want);

/* These two draw into 8-bit pictures. The first is black where the two agree, and a difference in
 * alpha shows as grey. */
void draw_difference(const Picture *got, const Picture *want, const Picture *difference);
void draw_as_bytes(const Picture *picture, const Picture *copy);
