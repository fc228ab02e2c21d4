/* Shades whole rectangles of the frame, summing samples on the device. */
#pragma once

#include "device/gl/state.h"

/* `destination` takes rows `row_pixels` apart. It is an address, or an offset if a pack buffer is
 * bound. */
bool shade_region(GlDevice *d, Rect region, Coverage coverage, uintptr_t destination,
                  int row_pixels);
/* A member of DeviceFunctions. */
bool gl_shade_rect(Device *device, int worker, Rect rect, Coverage coverage, SampleRows to);
