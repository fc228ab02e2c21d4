/* Something that looks on while a renderer works, as a debugger does. */
#pragma once

#include "device/device.h"

/* A pass that the device has just been bound to. */
typedef struct {
    Device *device;
    const Pass *pass;
    PassInputs inputs;
    Size size;
} BoundPass;

/* Either call may return false, with or without a failure, to end the renderer's own call. */
typedef struct Onlooker Onlooker;
struct Onlooker {
    /* The image pass is bound for each band. */
    bool (*before_pass)(Onlooker *onlooker, const BoundPass *bound);
    /* The pass is still bound, and what it read is as it was. */
    bool (*after_buffer)(Onlooker *onlooker, ImageId drawn);
};
