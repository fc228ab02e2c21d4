/* A way to get a context. */
#pragma once

#include "device/gl/context.h"

#include <dlfcn.h>

typedef void (*AnyFunction)(void);

struct Backend {
    const char *missing; /* what to say if it offers nothing */
    /* How many devices it may have. */
    int (*count)(void);
    /* Makes a context. With `kind` DEVICE_GPU or DEVICE_CPU, declines a device known to be the
     * other. */
    bool (*open)(Device *device, int index, DeviceKind kind);
    bool (*enter)(Device *device);
    void (*leave)(Device *device);
    void (*close)(Device *device);
    AnyFunction (*look_up)(const char *name);
};

extern const Backend egl_device_backend, egl_surfaceless_backend, osmesa_backend;

static inline AnyFunction library_function(void *library, const char *name) {
    const void *symbol = library ? dlsym(library, name) : NULL;
    AnyFunction function;
    memcpy(&function, &symbol, sizeof function);
    return function;
}
