/* debug --pixel: one pixel's story. */
#pragma once

#include "inspect/scan.h"

Debugged trace_pixel(Arena *arena, const Scene *scene, Renderer *renderer, FrameList frames);
