/* A desktop GL 3.3 context with no display. Its objects all go when it is closed. */
#pragma once

#include "base/text.h"
#include "device/gl/functions.h"

typedef enum { DEVICE_GPU, DEVICE_CPU, DEVICE_OSMESA } DeviceKind;
#define DEVICE_WORDS "gpu|cpu|osmesa"

typedef struct Backend Backend;

typedef struct {
    Log *log;
    Gl gl;
    const Backend *backend;
    void *display, *context;
    uint32_t osmesa_pixel; /* OSMesa insists on a window */
    bool robust;
    DeviceKind kind;
    char renderer[160], version[160], id[160];
    int largest_texture;
    bool caps_loops; /* stops all loops, silently, after 65535 iterations in one pixel */
    /* Is held to the written order of arithmetic. A GPU is not, since it would lose its fused
     * multiply-add, which it has in a browser too. */
    bool precise;
} Device;

/* `choice` is a value of --device, or NULL. The context is left current on this thread. */
Device *device_open(Log *log, const char *choice, int threads);
bool device_enter(Device *device);
void device_leave(Device *device);
/* False if GL has reported an error or a reset. */
bool device_is_well(Device *device);
void device_close(Device *device);

/* Opens each device in turn, in the order of their numbers. Returns what is missing, in words. */
Strings device_list(Arena *arena, void (*visit)(const Device *device, void *context),
                    void *context);
