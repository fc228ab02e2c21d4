/* Rectangles in flight. Each is read back into a buffer of its own, which nothing waits for. */
#pragma once

#include "device/gl/state.h"

/* Members of DeviceFunctions. */
bool gl_queue_rect(Device *device, Rect rect);
const uint8_t *gl_collect(Device *device);

/* Gives the buffer that was last collected back to the driver. False if its contents were lost. */
bool flights_release(GlDevice *d);
