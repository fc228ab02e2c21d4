/* Numbers that follow keys through time. Uniforms, the pointer and buttons all use this. */
#pragma once

#include "options/settings.h"

typedef struct {
    double time;
    const double *numbers;
} Key;
typedef LIST(Key) Keys;

/* It holds its first key before that, and its last one after. */
typedef struct {
    int first, width; /* the components that it sets */
    Ease ease;
    Keys keys; /* by rising time, and never none; two at one time are a jump */
} Track;

/* Where two set one component, the later counts. */
typedef LIST(Track) Tracks;

void track_at(const Track *track, double time, double *numbers);
void tracks_at(Tracks tracks, double time, double *numbers);
/* What the tracks say of `width` components from `first`, as tracks of those alone. */
Tracks tracks_slice(Arena *arena, Tracks tracks, int first, int width);
/* Keys at one time keep their order. */
void keys_sort(Arena *arena, Keys keys);
