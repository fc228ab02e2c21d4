/* Which device draws a scene. */
#pragma once

#include "device/device.h"

/* Opens the one that the scene's --device names, with every pass compiled. */
Device *device_open(const DeviceOrder *order);

typedef struct {
    const char *kind, *name, *version, *id;
} DeviceEntry;

typedef struct {
    LIST(DeviceEntry) devices; /* in the order of their numbers */
    LIST(DeviceEntry) engines; /* our own, which have no numbers; the best first */
    Strings notes;             /* what is missing, in words */
} DeviceListing;

DeviceListing device_list(Arena *arena);

/* What a GPU's driver is given for each pass. */
const char *device_glsl(Arena *arena, Passes passes, const SamplePlan *plan);
