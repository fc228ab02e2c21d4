/* Checks that a --loop is one: the frame after the last should be frame 0 again. */
#pragma once

#include "render/renderer.h"

typedef struct Seam Seam;

/* NULL if the scene is no loop. The other functions accept that. */
Seam *seam_watch(Arena *arena, const Scene *scene, PixelType type);
/* Sees each band that is drawn. */
void seam_keep(Seam *seam, int64_t frame, const Picture *rows, int first_row);
/* Draws the frame after the last, and frame 0 if that was not seen, and warns if they differ. */
bool seam_check(Seam *seam, Renderer *renderer);
