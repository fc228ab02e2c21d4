/* debug, with no pixel: finds where NaNs and infinities begin, and what GLSL leaves undefined. */
#pragma once

#include "inspect/answer.h"

/* What debug answers with. */
typedef struct {
    json_t *json;
    const char *fault; /* why the exit code is 1; or NULL */
} Debugged;

Debugged scan_scene(Arena *arena, const Scene *scene, Renderer *renderer, FrameList frames);
