/* Textures, and the passes that draw into them. */
#pragma once

#include "device/gl/state.h"

bool gl_images_open(GlDevice *d);

/* Members of DeviceFunctions. */
bool gl_make_image(Device *device, ImageId image, const RenderTarget *target, Size size);
void gl_clear_image(Device *device, ImageId image);
bool gl_fill_image(Device *device, ImageId image, const Upload *upload);
void gl_finish_image(Device *device, ImageId image);
bool gl_bind(Device *device, const PassInputs *inputs);
bool gl_shade_image(Device *device, int worker, ImageId image, int face, Rect rect);
