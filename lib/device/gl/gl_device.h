/* A device that shades through an OpenGL driver. */
#pragma once

#include "device/device.h"
#include "device/gl/context.h"

/* Compiles every pass. Takes over the context, even if it fails. */
Device *gl_device_open(const DeviceOrder *order, GlContext *context);
