/* The texels that follow from an image's first level: its other levels, and a cube's borders. */
#pragma once

#include "device/native/image.h"

void image_complete(const Image *image);
