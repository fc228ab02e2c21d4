/* A desktop GL 3.3 context with no display, and the ways to get one. */
#pragma once

#include "base/log.h"
#include "device/gl/functions.h"

#include <dlfcn.h>

typedef enum { DRIVER_GPU, DRIVER_CPU, DRIVER_OSMESA, DRIVER_ANY } DriverKind;
#define DRIVER_WORDS "gpu|cpu|osmesa"

enum { NAME_SIZE = 160 };

typedef struct Backend Backend;

/* Its objects all go when it is closed. */
typedef struct {
    Log *log;
    Gl gl;
    const Backend *backend;
    void *display, *handle;
    uint32_t osmesa_pixel; /* OSMesa insists on a window */
    bool robust;
    DriverKind kind;
    char renderer[NAME_SIZE], version[NAME_SIZE], id[NAME_SIZE];
    int largest_texture;
    bool is_llvmpipe;
    bool caps_loops; /* stops all loops, silently, after 65535 iterations in one pixel */
    /* Is held to the written order of arithmetic. A GPU is not, since it would lose its fused
     * multiply-add, which it has in a browser too. */
    bool precise;
} GlContext;

typedef void (*AnyFunction)(void);

struct Backend {
    const char *missing; /* what to say if it offers nothing */
    /* How many devices it may have. */
    int (*count)(void);
    /* Makes a context. With `kind` DRIVER_GPU or DRIVER_CPU, declines a device known to be the
     * other. */
    bool (*open)(GlContext *context, int index, DriverKind kind);
    bool (*enter)(GlContext *context);
    void (*leave)(GlContext *context);
    void (*close)(GlContext *context);
    AnyFunction (*look_up)(const char *name);
};

extern const Backend egl_device_backend, egl_surfaceless_backend, osmesa_backend;

static inline AnyFunction library_function(void *library, const char *name) {
    const void *symbol = library ? dlsym(library, name) : NULL;
    AnyFunction function;
    memcpy(&function, &symbol, sizeof function);
    return function;
}
