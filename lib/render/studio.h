/* What every part of a renderer works with. */
#pragma once

#include "render/onlooker.h"
#include "render/plan.h"
#include "render/repeats.h"

typedef struct {
    Log *log;
    const Scene *scene;
    Passes passes; /* as scene_passes() has them */
    SamplePlan plan;
    Device *device;
    Repeats repeats;
    Onlooker *onlooker; /* or NULL */
    Stopwatch watch;
    atomic_llong samples_taken;
} Studio;

/* Every change to an image ends with this. */
static inline void finish_image(Studio *studio, ImageId image) {
    studio->device->call->finish_image(studio->device, image);
    note_new_content(&studio->repeats, image);
}
