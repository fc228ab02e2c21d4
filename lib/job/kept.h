/* The uniforms and pictures that a job was given from memory. They outlast its scenes. */
#pragma once

#include "scene/live.h"

/* One that was given, with its memory. */
typedef struct Kept {
    LiveValue value;
    struct Kept *next;
    void *data;
    char names[];
} Kept;

/* From the oldest change to the newest, which is the order that they are put into a scene in. */
typedef struct {
    Kept *first;
    uint64_t revisions;
} KeptValues;

/* Pixels as the caller holds them. */
typedef struct {
    const void *top;
    size_t width, height, stride;
    int channels;
    sv_pixel_type type;
} CallersPixels;

/* These reject what is wrong whatever the shader, and make a value that lasts as `arena` does. A
 * picture has no pixels yet. */
LiveValue given_numbers(Arena *arena, const char *target, const double *numbers, size_t count);
LiveValue given_picture(Arena *arena, const char *target, CallersPixels pixels);

/* Keeps a copy in place of any of that name, and at the same address. `pixels` is for a picture.
 * Returns NULL, and leaves all as it was, if memory runs out. */
const LiveValue *kept_put(Log *log, KeptValues *kept, LiveValue value, CallersPixels pixels);
bool kept_copy(Log *log, KeptValues *to, const KeptValues *from);
/* Drops those that an option for this name overrides. */
void kept_drop(KeptValues *kept, const char *pass, const char *name);
void kept_free(KeptValues *kept);
