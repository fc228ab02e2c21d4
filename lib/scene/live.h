/* Uniforms and pictures that a program gives from memory. They lie over a complete scene, and
 * change neither its size nor its length. */
#pragma once

#include "scene/scene.h"

typedef struct LiveValue {
    const char *pass, *name; /* `pass` is NULL for every pass */
    const double *numbers;   /* NULL for a picture */
    int count;
    Picture picture;   /* packed, from the top down */
    uint64_t revision; /* differs from that of every other value that the job has had */
} LiveValue;

/* The passes are listed by the caller, so that a change need not take any of the scene's memory. */
typedef struct {
    Scene *scene;
    Passes passes;
} LiveScene;

/* Why the scene cannot take the value, or NULL. */
const char *live_refusal(Arena *arena, LiveScene of, const LiveValue *live);
/* Whether a device that is open for the scene can take it as it is. */
bool live_fits_device(LiveScene of, const LiveValue *live);
/* The value must last as long as the scene uses it. `arena` is the scene's. Putting it in again
 * takes no more memory. Returns whether a buffer pass reads it. */
bool live_put(Arena *arena, LiveScene of, const LiveValue *live);
/* Before a device is opened: keeps uniforms from being compiled in as constants, and adds spare
 * textures, so that nearly any value fits later. */
void live_make_room(Arena *arena, LiveScene of);
