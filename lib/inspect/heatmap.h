/* A profile's work by pixel, as colours over its picture. */
#pragma once

#include "inspect/profile.h"

/* From no work to the most. */
enum { HEAT_STOPS = 5 };
extern const uint8_t heat_colors[HEAT_STOPS][3];

typedef struct {
    Picture picture;
    double most; /* the work that gets the last colour */
} Heatmap;

Heatmap draw_heatmap(Arena *arena, const Profile *profile);
