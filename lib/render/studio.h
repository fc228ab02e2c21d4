/* What every part of a renderer works with. */
#pragma once

#include "render/onlooker.h"
#include "render/repeats.h"
#include "scene/values.h"

/* Adaptive sampling decides in blocks. The apron is the row that its search for edges needs beyond
 * a strip, and one to complete quads. */
enum { BLOCK = 128, APRON = 2 };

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
