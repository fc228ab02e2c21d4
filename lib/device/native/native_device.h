/* The device that shades with our own engine: compiled for an instruction set, or interpreted. */
#pragma once

#include "device/native/gangs.h"

/* Every instruction set and the interpreter draw the same pictures. */
#define NATIVE_IDENTITY "native, engine 1"

/* Why a scene was turned down, where another device might still take it. */
typedef struct {
    sv_status status; /* SV_SHADER if it seems wrong; SV_DEVICE if it has what the engine lacks */
    char message[MESSAGE_SIZE];
} Refusal;

/* ISA_NONE is the interpreter. Returns NULL with either a refusal or a failure in the log. */
Device *native_device_open(const DeviceOrder *order, Isa isa, Refusal *refusal);

/* As the device gives them. */
const char *native_name(Isa isa);
const char *native_version(Isa isa);

/* For looking inside a device that native_device_open() gave: what is bound, and an image. */
const Shading *native_shading(const Device *device);
const Image *native_image(const Device *device, ImageId image);
