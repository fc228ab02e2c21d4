/* profile: counts a scene's work, by line and by pixel. */
#pragma once

#include "inspect/shares.h"

typedef struct {
    Shares shares;
    /* Of one frame, if the settings ask for a heat map or a report. */
    int64_t frame;
    Picture picture;
    float *heat; /* the work for each pixel, from the bottom row up */
} Profile;

Profile profile_scene(Arena *arena, const Scene *scene, Renderer *renderer, FrameList frames);
/* Zeroed memory that goes with the arena, but may be larger than the arena's limit. */
void *large_memory(Arena *arena, Size size, size_t pixel);
