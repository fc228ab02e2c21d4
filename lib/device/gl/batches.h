/* Shades single samples of the grid. Each is drawn as a layer of one surface, so that all are read
 * back after one wait. */
#pragma once

#include "device/gl/state.h"

enum { LAYER_WIDTH = 1024, LAYER_HEIGHT = 128, LAYER_PIXELS = LAYER_WIDTH * LAYER_HEIGHT };

/* A member of DeviceFunctions. An area must fit in a layer. */
bool gl_shade_batch(Device *device, int worker, const SampleBatch *batch, uint8_t *layers);
