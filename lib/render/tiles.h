/* Cuts a rectangle into tiles, and shares them out among the device's workers. */
#pragma once

#include "render/studio.h"

typedef void TileTask(void *context, Rect tile, int worker);

/* A `size` of zero leaves the rectangle whole. False if the job has failed or been cancelled. */
bool each_tile(const Studio *studio, Rect rect, Size size, TileTask *task, void *context);
/* Shades a rectangle of the bound pass into memory. `type` is that of the pass's samples. */
bool shade_tiles(Studio *studio, Rect rect, Coverage coverage, SampleRows to, PixelType type);
